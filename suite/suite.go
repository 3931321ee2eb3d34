// Package suite gives another Go project the corpus as Ginkgo specs for an engine of its own.
//
//	func TestConformance(t *testing.T) {
//		suite.Describe(myEngine{}, suite.Options{})
//		gomega.RegisterFailHandler(ginkgo.Fail)
//		ginkgo.RunSpecs(t, "kustomize conformance")
//	}
//
// Each spec carries the labels "basis:BASIS", "area:AREA" and "feature:NAME", so that
// `--ginkgo.label-filter='feature: containsAny replacements'` selects a part.
package suite

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/onsi/ginkgo/v2"
	"github.com/onsi/ginkgo/v2/types"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/golden"
	"github.com/kustcheck/kustcheck/internal/app/corpus"
	"github.com/kustcheck/kustcheck/runner"
)

// Options adjust the suite. With none, an engine is held to its own goldens if the corpus has them,
// and otherwise to the documented and confirmed expectations.
type Options struct {
	// Baseline holds the engine to what a recorded engine does, such as "kustomize@v5.8.2".
	Baseline string
	// Cases replace the built-in corpus. They are held to every expectation that is not requested or proposed.
	Cases []*cases.Case
	// Runner sets limits and permissions.
	Runner *runner.Runner
	// FailOn is the least effect that fails a spec; by default, golden.Change. A lesser departure is an entry
	// in the spec's report. golden.Bytes needs goldens or a Baseline.
	FailOn golden.Effect
}

// Describe adds a spec for each case. Call it at the top level, or before RunSpecs. A case that is
// skipped, unsupported, or failing without being enforced is a skipped spec, never a passed one,
// and the suite fails if that leaves nothing judged.
func Describe(engine engines.Engine, options Options) bool {
	info := engine.Info()
	title := "kustcheck corpus on " + info.Name
	all, gate, err := options.load()
	if err != nil {
		return ginkgo.It(title, func() { ginkgo.Fail(err.Error()) })
	}
	r := options.Runner
	if r == nil {
		r = &runner.Runner{}
	}
	standards := gate.Standards([]engines.Info{info})
	ginkgo.Describe(title, func() {
		for _, c := range all {
			ginkgo.It(c.ID+": "+c.Title, labels(c), func(ctx context.Context) {
				result, err := r.RunCase(ctx, c, guarded{engine})
				if err != nil {
					ginkgo.Fail(err.Error())
				}
				for _, d := range gate.Compare([]*cases.Case{c}, standards, []runner.Result{result}) {
					message := fmt.Sprintf("%s: %s\nThe effect is %q.\nkustcheck case show %s", d.Kind, d.Detail, d.Effect, c.ID)
					if gate.Fails(d) {
						ginkgo.Fail(message)
					}
					ginkgo.AddReportEntry("tolerated departure", message)
				}
				if result.NotRun || result.Verdict != runner.Pass && standards[info.Name].Engine == "" {
					ginkgo.Skip(fmt.Sprintf("%s (%s): %s", result.Verdict, c.Basis, result.Reason))
				}
			})
		}
	})
	return ginkgo.ReportAfterSuite(title+" judged something", func(report ginkgo.Report) {
		ran, judged := false, false
		for _, spec := range report.SpecReports {
			if slices.Contains(spec.ContainerHierarchyTexts, title) {
				ran = ran || spec.NumAttempts > 0
				judged = judged || !spec.State.Is(types.SpecStateSkipped)
			}
		}
		if ran && !judged {
			ginkgo.Fail("nothing was judged: every case was skipped, unsupported, or of a basis that is not enforced")
		}
	})
}

func (o Options) load() ([]*cases.Case, golden.Gate, error) {
	gate := golden.Gate{Baseline: engines.Describe(o.Baseline).Name, Builtin: o.Cases == nil || o.Baseline != ""}
	var err error
	if gate.FailOn, err = golden.ParseEffect(string(o.FailOn)); err != nil {
		return nil, gate, fmt.Errorf("suite.Options.FailOn: %w", err)
	}
	if gate.Builtin {
		builtin, err := corpus.Embedded()
		if err != nil {
			return nil, gate, err
		}
		gate.Store = builtin.Store
		if o.Cases == nil {
			o.Cases = builtin.Cases
		}
	}
	switch {
	case len(o.Cases) == 0:
		return nil, gate, errors.New("suite.Options.Cases is empty")
	case o.Baseline != "" && !slices.Contains(gate.Store.Engines(), gate.Baseline):
		return nil, gate, fmt.Errorf("the baseline %q has no goldens; these have: %v", o.Baseline, gate.Store.Engines())
	}
	return o.Cases, gate, nil
}

func labels(c *cases.Case) ginkgo.Labels {
	list := ginkgo.Labels{"basis:" + string(c.Basis)}
	if c.Area() != "" {
		list = append(list, "area:"+c.Area())
	}
	for _, feature := range c.Features {
		list = append(list, "feature:"+feature)
	}
	return list
}
