package probe

import (
	"bytes"
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/exec/guest/probe/child"
	"github.com/kustcheck/kustcheck/internal/exec/guest/trace"
	"github.com/kustcheck/kustcheck/runner"
)

// Execute runs an input as kustomize's command, on disk. If the runner skips it, the Run has no Status.
func (p *Probe) Execute(ctx context.Context, r *runner.Runner, in cases.Input) (Run, error) {
	engine := &recording{Engine: p.command}
	outcome, err := r.Execute(ctx, engine, in)
	return Run{Response: outcome.Response, Record: engine.record}, err
}

// recording is a probe's command for one operation. It gathers the records of the processes that this starts.
type recording struct {
	engines.Engine
	record trace.Record
}

func (r *recording) Run(ctx context.Context, request engines.Request) (engines.Response, error) {
	file := filepath.Join(filepath.Dir(request.Root), "record")
	request.Env = append(slices.Clip(request.Env), child.RecordVariable+"="+file)
	response, err := r.Engine.Run(ctx, request)
	lines, _ := os.ReadFile(file) // a process that was killed leaves none
	for line := range bytes.Lines(lines) {
		var record trace.Record
		if json.Unmarshal(line, &record) == nil {
			r.add(record)
		}
	}
	return response, err
}

func (r *recording) add(record trace.Record) {
	for i, sites := range r.record.Sites {
		record.Sites[i] |= sites
	}
	record.Features = append(record.Features, r.record.Features...)
	record.Comparisons = append(record.Comparisons, r.record.Comparisons...)
	r.record = record
}
