//go:build unix

package proc

import (
	"os"
	"syscall"
)

// killGroup uses SIGKILL, which a process cannot ignore.
func killGroup(leader *os.Process) { _ = syscall.Kill(-leader.Pid, syscall.SIGKILL) }

// killTree also ends descendants that have left the process group.
func killTree(leader *os.Process) {
	pids := family(leader.Pid)
	killGroup(leader)
	for _, pid := range pids {
		_ = syscall.Kill(pid, syscall.SIGKILL)
	}
}
