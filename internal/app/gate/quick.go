package gate

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/golden"
	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/triage/failure"
	"github.com/kustcheck/kustcheck/runner"
)

// hangLimit is how long a quick run waits for a known hang. A small build needs a quarter of it.
const hangLimit = 300 * time.Millisecond

// isQuick reports whether the job is a plain `kustcheck run`: the linked engines on their own goldens.
// That alone takes short cuts, since neither side is the user's.
func (j Job) isQuick(s *selection) bool {
	return len(j.Engines) == 0 && s.Builtin && j.Baseline == "" && j.Timeout == 0 && !j.Update && !j.NoSkips
}

// runQuickly is the harness's Run with three short cuts: workers, one answer to `helm version`, and hangLimit.
// Whatever then departs is run again without them.
func (r *run) runQuickly(ctx context.Context, list []engines.Engine, standards map[string]golden.Standard) ([]runner.Result, error) {
	helm := &helmFronts{}
	defer helm.close()
	var pooled []engines.Engine
	for _, engine := range list {
		workers, err := engines.Opener{Workers: true}.Open(ctx, engine.Info().Name)
		if err != nil {
			return nil, err
		}
		defer engines.Close(workers)
		pooled = append(pooled, quickEngine{Engine: workers, real: engine.Info(), helm: helm})
	}
	gate := r.gate
	gate.Ignore = nil // rules count their matches, and are not safe for concurrent use
	corpus := r.selection.cases
	results := make([]runner.Result, len(corpus)*len(list))
	err := r.harness.Each(ctx, len(results), func(ctx context.Context, i int) (err error) {
		c, e := corpus[i/len(list)], i%len(list)
		results[i], err = r.tryQuickly(ctx, c, list[e], pooled[e])
		if err == nil && len(gate.Compare([]*cases.Case{c}, standards, results[i:i+1])) > 0 {
			results[i], err = r.harness.RunCase(ctx, c, list[e])
		}
		return err
	})
	return results, err
}

func (r *run) tryQuickly(ctx context.Context, c *cases.Case, real, pooled engines.Engine) (runner.Result, error) {
	records := r.gate.Store[c.ID].Records
	switch {
	case isKnownHang(records[real.Info().Name]):
		hurried := *c
		hurried.Timeout = hangLimit
		return r.harness.RunCase(ctx, &hurried, real)
	case slices.Contains([]runner.Verdict{runner.Crash, runner.Timeout}, records[engines.Library].Verdict): // it would cost a worker
		return r.harness.RunCase(ctx, c, real)
	}
	return r.harness.RunCase(ctx, c, pooled)
}

func isKnownHang(record golden.Record) bool {
	ranAway := record.Verdict == runner.Crash && failure.KindOf(engines.Crashed, record.Error) == failure.Runaway
	return ranAway || record.Verdict == runner.Timeout
}

// unverifiedHangs names the results that hangLimit ended: given their whole limit, they might have built.
func (r *run) unverifiedHangs(results []runner.Result) []string {
	var ids []string
	for _, result := range results {
		if result.Verdict == runner.Timeout && isKnownHang(r.gate.Store[result.Case].Records[result.Engine]) {
			ids = append(ids, result.Case)
		}
	}
	if len(ids) == 0 {
		return nil
	}
	return []string{fmt.Sprintf("not verified: %s, stopped after %s; --no-skips or --engine waits for the whole limit: %s",
		text.Count(len(ids), "known hang"), hangLimit, strings.Join(slices.Compact(ids), ", "))}
}

// quickEngine is an engine's workers. Their answers are cached, apart from the real engine's.
type quickEngine struct {
	engines.Engine
	real engines.Info
	helm *helmFronts
}

func (q quickEngine) Info() engines.Info {
	info := q.real
	info.SHA256 += " in workers"
	return info
}

func (q quickEngine) Run(ctx context.Context, request engines.Request) (engines.Response, error) {
	helm := request.Helm
	if helm == "" {
		return q.Engine.Run(ctx, request)
	}
	request.Helm = q.helm.of(ctx, helm, request.Limits)
	response, err := q.Engine.Run(ctx, request)
	response.Error = strings.ReplaceAll(response.Error, request.Helm, helm)
	return response, err
}
