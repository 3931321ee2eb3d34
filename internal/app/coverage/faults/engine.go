package faults

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/exec/guest"
	"github.com/kustcheck/kustcheck/internal/exec/guest/fault"
	"github.com/kustcheck/kustcheck/internal/exec/install"
	"github.com/kustcheck/kustcheck/internal/exec/proc"
)

// Kustomize is a kustomize with a switch on each of its Conditions.
type Kustomize struct {
	Engine     engines.Engine
	Conditions []guest.Condition

	release   string
	explained map[faultKey]string
}

// Open builds a release with the switches, unless the cache has it. That needs Go.
func Open(ctx context.Context, log io.Writer, version string) (*Kustomize, error) {
	program, err := install.Installer{Log: log}.Build(ctx, guest.Faulty(version))
	if err != nil {
		return nil, err
	}
	list, err := proc.RunTool(ctx, proc.Command{Path: program.Path, Env: []string{fault.ListVariable + "=1"}})
	if err != nil {
		return nil, err
	}
	k := &Kustomize{release: install.Kustomize + "@" + version, explained: explanations(version)}
	if err := json.Unmarshal(list, &k.Conditions); err != nil {
		return nil, fmt.Errorf("%s: reading its conditions: %w", program.Path, err)
	}
	k.Engine, err = engines.Open(ctx, "faulty="+program.Path)
	return k, err
}

// switched is the engine with one fault planted.
type switched struct {
	engines.Engine
	number int
}

// Info lets each fault's responses be cached apart.
func (s switched) Info() engines.Info {
	info := s.Engine.Info()
	info.SHA256 += fmt.Sprint(" with fault ", s.number)
	info.Hermetic = true
	return info
}

func (s switched) Run(ctx context.Context, request engines.Request) (engines.Response, error) {
	return s.Engine.Run(ctx, with(request, fault.ForceVariable+"="+strconv.Itoa(s.number)))
}

// with adds a variable. A fault can turn plugins on, so a run that needs neither git nor our function gets no PATH,
// and finds no docker.
func with(request engines.Request, setting string) engines.Request {
	request.Env = append(slices.Clip(request.Env), setting)
	if request.Options.Served == nil && len(request.Options.Functions) == 0 {
		request.Env = append(request.Env, "PATH=")
	}
	return request
}

// tracing is the engine with no fault. It collects the faults that would have changed the path of its runs, one at a time.
type tracing struct {
	engines.Engine
	reached map[int]bool
}

// Info keeps the runs out of the cache, which holds no trace.
func (t tracing) Info() engines.Info {
	info := t.Engine.Info()
	info.Hermetic = false
	return info
}

func (t tracing) Run(ctx context.Context, request engines.Request) (engines.Response, error) {
	file := filepath.Join(filepath.Dir(request.Root), "trace")
	response, err := t.Engine.Run(ctx, with(request, fault.TraceVariable+"="+file))
	lines, _ := os.ReadFile(file) // an input that the engine lacks leaves none
	for word := range strings.FieldsSeq(string(lines)) {
		if number, err := strconv.Atoi(word); err == nil {
			t.reached[number] = true
		}
	}
	return response, err
}
