package gate

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/exec/proc"
	"github.com/kustcheck/kustcheck/internal/files/text"
)

// frontScript repeats a helm's answer about its version, and passes every other call on to it.
const frontScript = "#!/bin/sh\nif [ \"$*\" = 'version --short' ]; then printf %%s %s; else exec %s \"$@\"; fi\n"

// helmFronts spares builds half of their helm processes: kustomize asks helm for its version before every
// chart, and starting helm costs more than the rest of a small build. The zero value is ready.
type helmFronts struct {
	mu     sync.Mutex
	byHelm map[string]string
	dirs   []string
}

// of returns a program that does what helm does. That is helm itself where no script can run.
func (f *helmFronts) of(ctx context.Context, helm string, limits engines.Limits) string {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.byHelm == nil {
		f.byHelm = map[string]string{}
	}
	if f.byHelm[helm] == "" {
		f.byHelm[helm] = f.write(ctx, helm, limits)
	}
	return f.byHelm[helm]
}

func (f *helmFronts) write(ctx context.Context, helm string, limits engines.Limits) string {
	dir, err := os.MkdirTemp("", "kustcheck-")
	if err != nil {
		return helm
	}
	f.dirs = append(f.dirs, dir)
	versionOf := func(program string) string {
		command := proc.Command{Path: program, Args: []string{"version", "--short"}, Env: []string{"HOME=" + dir, "PATH=" + os.Getenv("PATH")}}
		result, err := proc.Run(ctx, command, proc.Limits(limits))
		if err != nil || result.Code != 0 {
			return ""
		}
		return string(result.Stdout)
	}
	version, front := versionOf(helm), filepath.Join(dir, "helm")
	err = os.WriteFile(front, fmt.Appendf(nil, frontScript, text.ShellWord(version), text.ShellWord(helm)), 0o700)
	if err != nil || version == "" || versionOf(front) != version {
		return helm
	}
	return front
}

func (f *helmFronts) close() {
	for _, dir := range f.dirs {
		_ = os.RemoveAll(dir) // only temporary files are at stake
	}
}
