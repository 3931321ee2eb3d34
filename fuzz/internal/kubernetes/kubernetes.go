// Package kubernetes asks Kubernetes' own strategic merge what a patch should do. That code is built
// on demand as a program of its own, which keeps it out of go.mod and out of every start of kustcheck.
package kubernetes

import (
	"context"
	"encoding/json"
	"io"
	"os"
	"time"

	"github.com/kustcheck/kustcheck/internal/exec/guest"
	"github.com/kustcheck/kustcheck/internal/exec/install"
	"github.com/kustcheck/kustcheck/internal/exec/proc"
	"github.com/kustcheck/kustcheck/internal/kube/manifest"
)

var limits = proc.Limits{Time: 5 * time.Second, Memory: 1 << 30, Output: 16 << 20}

// Merger is safe for concurrent use.
type Merger struct{ *proc.Pool }

// Open builds the program if the cache lacks it.
func Open(ctx context.Context, log io.Writer) (*Merger, error) {
	built, err := install.Installer{Log: log}.Build(ctx, guest.StrategicMerge.Program(guest.KubernetesVersion))
	if err != nil {
		return nil, err
	}
	return &Merger{proc.NewPool(proc.Command{Path: built.Path, Dir: os.TempDir()})}, nil
}

// Merge returns the patched object. It returns nil if Kubernetes refuses the patch, or if the object
// is not a valid one of a built-in kind both before and after.
func (m *Merger) Merge(ctx context.Context, object, patch any) (any, error) {
	request, err := json.Marshal(struct{ Object, Patch any }{object, patch})
	if err != nil { // .inf and .nan are not JSON
		return nil, nil
	}
	var answer json.RawMessage
	result, err := m.Ask(ctx, json.RawMessage(request), &answer, limits)
	if err != nil || result.Exited {
		return nil, err
	}
	if merged, err := manifest.Parse("the merged object", answer); err == nil && len(merged) == 1 {
		return merged[0], nil
	}
	return nil, nil
}
