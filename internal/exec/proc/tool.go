package proc

import (
	"cmp"
	"context"
	"fmt"
	"os/exec"
	"strings"
	"time"

	"github.com/kustcheck/kustcheck/internal/files/text"
)

// toolLimits only end a tool that is stuck: a cold build of Argo CD takes several minutes.
var toolLimits = Limits{Time: 2 * time.Hour, Memory: 64 << 30, Output: 64 << 20}

// ToolError is the failure of a tool that ran.
type ToolError struct {
	Code int
	// State is "exit status 2", and Said the end of what the tool printed.
	State, Said string
}

func (e *ToolError) Error() string { return e.State + ": " + e.Said }

// RunTool runs one of the user's own tools, such as go or git, and returns its output. The Path of the
// command is a name to look up on the PATH.
func RunTool(ctx context.Context, c Command) (stdout []byte, err error) {
	name := c.Path
	c.Path, err = exec.LookPath(name)
	if err != nil {
		return nil, fmt.Errorf("%s is not on the PATH", name)
	}
	result, err := Run(ctx, c, toolLimits)
	if err != nil || result.Code == 0 {
		return result.Stdout, err
	}
	var lines []string
	// Beside a reason on stderr, a conda client's stdout is only its progress.
	for line := range strings.Lines(cmp.Or(strings.TrimSpace(string(result.Stderr)), string(result.Stdout))) {
		if !strings.HasPrefix(line, "go: downloading ") && strings.TrimSpace(line) != "" {
			lines = append(lines, line)
		}
	}
	return nil, &ToolError{Code: result.Code, State: result.State, Said: text.Tail(strings.Join(lines, ""), 1500)}
}
