package fuzz

import (
	"context"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/golden"
	"github.com/kustcheck/kustcheck/internal/triage/pin"
)

var _ = Describe("a search for changes", func() {
	refuses := func(message string) engines.Response { return engines.Response{Status: engines.Failed, Error: message} }
	between := func(before, after fake, seedWords ...string) Config {
		config := configFor(before, seedWords...)
		config.Engines = append(config.Engines, after)
		config.ChangesOnly, config.Oracles, config.Inputs = true, nil, 12
		return config
	}
	changing := func(before, after engines.Response) Config {
		return between(healthy("old").on("boom", before), healthy("new").on("boom", after), "boom")
	}
	warning := builds("1")
	warning.Warnings = "deprecated"

	DescribeTable("gives a difference its effect",
		func(ctx context.Context, before, after engines.Response, effect golden.Effect, signature string) {
			finding := runToEnd(ctx, changing(before, after)).only()
			Expect(finding.Effect).To(Equal(effect))
			Expect(finding.Signature).To(Equal(signature + " [rename]"))
			Expect(finding.Case.Files).To(HaveLen(1))
		},
		Entry(nil, builds("1"), refuses("no such thing"), golden.Regression, "fails: no such thing"),
		Entry(nil, refuses("no such thing"), panics("resmap.append"), golden.Regression, "panics in resmap.append"),
		Entry(nil, builds("1"), builds("2"), golden.Change, "a number changes"),
		Entry(nil, refuses("no such thing"), builds("1"), golden.Change, "no longer fails: no such thing"),
		Entry(nil, refuses("no such thing"), refuses("too many parts"), golden.Change, "an error has another cause, and fails: too many parts"),
		Entry(nil, builds("1"), warning, golden.Bytes, "the warnings differ"),
	)

	It("takes a lost hash for a regression", func(ctx context.Context) {
		named := func(name string) engines.Response {
			return engines.Response{Status: engines.OK, Output: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: " + name + "}\n"}
		}
		Expect(runToEnd(ctx, changing(named("a-6ct58987ht"), named("a"))).only().Effect).To(Equal(golden.Regression))
	})

	DescribeTable("says nothing of a fault that both sides have",
		func(ctx context.Context, response engines.Response) {
			Expect(runToEnd(ctx, changing(response, response)).findings).To(BeEmpty())
		},
		Entry("a crash", panics("resmap.append")),
		Entry("a hang", hangs),
	)

	It("only warns where the engine before differs from itself", func(ctx context.Context) {
		flaky := healthy("old").calling("boom", inTurn(builds("2"), builds("3")))
		r := runToEnd(ctx, between(flaky, healthy("new").on("boom", builds("4")), "boom"))
		Expect(r.findings).To(BeEmpty())
		Expect(r.log.String()).To(ContainSubstring("not compared, since old differs from itself there: a number changes"))
	})

	It("reports a result that only the engine after varies", func(ctx context.Context) {
		flaky := healthy("new").calling("boom", inTurn(builds("2"), builds("2"), builds("1")))
		Expect(runToEnd(ctx, between(healthy("old"), flaky, "boom")).findings).NotTo(BeEmpty())
	})

	DescribeTable("takes a difference for known",
		func(ctx context.Context, before, after engines.Response, want string) {
			config := between(healthy("old").on("thud", before), healthy("new").on("boom", refuses("no such thing")).on("thud", after), "boom")
			config.Accepted = []*cases.Case{caseWith("thud")}
			finding := runToEnd(ctx, config).only()
			Expect(finding.Known).To(Equal(want))
			Expect(finding.Accepted).To(Equal(want != ""))
		},
		Entry("if the engines differ so on a case", builds("1"), refuses("no such thing"), "area/thud"),
		Entry("not if both fail the case in that way", refuses("no such thing"), refuses("no such thing"), ""),
		Entry("not if they differ on it in another way", builds("1"), builds("2"), ""),
	)

	It("takes a change for a regression if a case of the corpus stops passing in that way", func(ctx context.Context) {
		config := changing(builds("1"), builds("2"))
		config.Known = []*cases.Case{pin.NewCase("passes before", caseWith("boom").Input)}
		config.Known[0].ID = "area/passes"
		pin.Expect(config.Known[0], builds("1"))
		Expect(runToEnd(ctx, config).only()).To(And(HaveField("Known", "area/passes"), HaveField("Effect", golden.Regression)))
	})
})
