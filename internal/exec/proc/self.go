package proc

import (
	"os"
	"slices"
)

// Role is work that this same executable does in a child process, where it can be limited. Kustomize
// can exit, loop or exhaust memory, so not even the linked library runs in the parent.
type Role string

func (r Role) arguments() []string { return []string{"--kustcheck-serve", string(r)} }

// Command returns the command that starts this executable in the role.
func (r Role) Command() (Command, error) {
	path, err := os.Executable()
	return Command{Path: path, Args: r.arguments()}, err
}

// Arguments returns, in a process that serves the role, the arguments that follow those of its Command.
func (r Role) Arguments() []string { return os.Args[1+len(r.arguments()):] }

// Serve returns at once, unless this process was started in the role: then it runs serve and exits.
// Call it from an init function, so that an importer's test binary needs no TestMain.
func (r Role) Serve(serve func()) {
	if len(os.Args) <= len(r.arguments()) || !slices.Equal(os.Args[1:1+len(r.arguments())], r.arguments()) {
		return
	}
	// Initialisation runs locked to the main thread, which would slow every goroutine switch.
	go func() {
		serve()
		os.Exit(0)
	}()
	select {}
}
