package golden

import (
	"context"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/runner"
)

func TestGolden(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "golden")
}

func caseWith(id, rest string) *cases.Case {
	GinkgoHelper()
	c, err := cases.Parse(id, id, []byte("title: T\nbasis: observed\n"+rest+"-- kustomization.yaml --\n-- want.yaml --\n"))
	Expect(err).NotTo(HaveOccurred())
	return c
}

func resultOf(c *cases.Case, engine string, r Record) runner.Result {
	return runner.Result{
		Case: c.ID, Engine: engine, Verdict: r.Verdict, Output: r.Output, Error: r.Error, NotRun: r.NotRun,
		Whole: r.Whole, Accepted: r.Accepted, Warnings: r.Warnings,
	}
}

const sample = "schema: 1\ndigest: abc\noutcomes:\n- engines: [library]\n  verdict: fail\n  output: |\n    a: 1\n"

var (
	passes   = Record{Verdict: runner.Pass}
	timesOut = Record{Verdict: runner.Timeout, Error: engines.OutOfTime}
	prints   = func(output string) Record { return Record{Verdict: runner.Fail, Output: output} }
	says     = func(verdict runner.Verdict, message string) Record { return Record{Verdict: verdict, Error: message} }
)

var _ = DescribeTable("the gate",
	func(header string, recorded, actual Record, want Kind) {
		corpus := []*cases.Case{caseWith("a", header)}
		gate := Gate{Store: Store{}.With(corpus, []runner.Result{resultOf(corpus[0], "e", recorded)})}
		departures := gate.Check(corpus, gate.Standards([]engines.Info{{Name: "e"}}), []runner.Result{resultOf(corpus[0], "e", actual)})
		Expect(append(departures, Departure{})[0].Kind).To(Equal(want))
	},
	Entry("accepts other formatting", "", prints("a: 1"), prints("{a: 1}"), Kind("")),
	Entry("unless the case is about formatting", "expect: {text: x}\n", prints("a: 1"), prints("{a: 1}"), FailsDifferently),
	Entry("accepts another order", "", prints("kind: A\n---\nkind: B"), prints("kind: B\n---\nkind: A"), Kind("")),
	Entry("unless the case is about order", "expect: {order: true}\n", prints("kind: A\n---\nkind: B"), prints("kind: B\n---\nkind: A"),
		FailsDifferently),
	Entry("accepts other words for an expected error", "", says(runner.Pass, "x"), says(runner.Pass, "y"), Kind("")),
	Entry("accepts another limit ending a runaway", "", timesOut, says(runner.Crash, engines.StackOverflow), Kind("")),
	Entry("sees a hang become a panic", "", timesOut, says(runner.Crash, "panic: x"), FailsDifferently),
	Entry("sees another unexpected error", "", says(runner.Fail, "x"), says(runner.Fail, "y"), FailsDifferently),
	Entry("sees an error become empty output", "", says(runner.Fail, "x"), prints(""), FailsDifferently),
	Entry("sees other output that is not YAML", "", prints("["), prints("{"), FailsDifferently),
	Entry("sees support go", "", passes, Record{Verdict: runner.Unsupported, NotRun: true}, NewFailure),
	Entry("accepts the same failure being called unsupported", "", says(runner.Fail, "x"), says(runner.Unsupported, "x"), Kind("")),
	Entry("but not another", "", says(runner.Fail, "x"), says(runner.Unsupported, "y"), FailsDifferently),
	Entry("sees support come", "", says(runner.Unsupported, "x"), passes, NowPasses),
)

var _ = Describe("a golden file", func() {
	It("gives any text back, with CRLF line endings too", func() {
		random := rand.New(rand.NewPCG(5, 6))
		pieces := []string{"a", "\n", " ", "\t", "\r", "#", ": ", "---", "\x00", "\xff", "é", "\u2028", "|"}
		for range 1000 {
			output := ""
			for range random.IntN(7) {
				output += pieces[random.IntN(len(pieces))]
			}
			g := Golden{Digest: "1234", Records: map[string]Record{"a": prints(output), "b": passes, "c": passes}}
			if random.IntN(2) == 0 {
				g.Records["d"] = Record{Verdict: runner.Pass, Whole: true, Accepted: output, Warnings: output, Seal: "12"}
				g.Records["e"] = timesOut
			}
			content, err := g.format()
			Expect(err).NotTo(HaveOccurred())
			Expect(parse("g", content)).To(Equal(g))
			Expect(parse("g", []byte("\uFEFF"+strings.ReplaceAll(string(content), "\n", "\r\n")))).To(Equal(g))
		}
	})

	DescribeTable("is refused",
		func(content, want string) {
			Expect(parse("g", []byte(content))).Error().To(MatchError(ContainSubstring(want)))
		},
		Entry("when empty", "", "needs schema: 1"),
		Entry("with an unknown verdict", strings.Replace(sample, "fail", "meh", 1), `"meh" is not a verdict`),
		Entry("with an engine twice", sample+"- {engines: [library], verdict: pass}\n", "library has two outcomes"),
		Entry("with a merge conflict", "<<<<<<< ours\n"+sample, "g:"),
		Entry("from a newer release", "schema: 3\nother: 1\n", "needs a newer kustcheck"),
	)
})

var _ = Describe("Update", func() {
	var dir string
	var a *cases.Case
	update := func(ctx context.Context, c *cases.Case, engine string, r Record) Changes {
		GinkgoHelper()
		changes, err := Update(ctx, dir, []*cases.Case{c}, []runner.Result{resultOf(c, engine, r)}, nil)
		Expect(err).NotTo(HaveOccurred())
		return changes
	}
	BeforeEach(func(ctx context.Context) {
		dir, a = GinkgoT().TempDir(), caseWith("area/a", "")
		update(ctx, a, "old", timesOut)
	})

	It("keeps a record that the gate accepts, and one whose case was skipped", func(ctx context.Context) {
		Expect(update(ctx, a, "old", says(runner.Crash, engines.OutOfMemory))).To(BeZero())
		Expect(update(ctx, a, "old", Record{Verdict: runner.Skipped})).To(BeZero())
	})

	It("drops what other engines did with an earlier form of the case", func(ctx context.Context) {
		Expect(update(ctx, caseWith("area/a", "expect: {order: true}\n"), "new", passes).Reset).To(ConsistOf("area/a"))
		Expect(Load(dir)).To(HaveKeyWithValue("area/a", HaveField("Records", Equal(map[string]Record{"new": passes}))))
	})

	It("loses nothing when runs record at once", func(ctx context.Context) {
		var runs sync.WaitGroup
		for _, engine := range []string{"p", "q", "r", "s"} {
			runs.Go(func() { defer GinkgoRecover(); update(ctx, a, engine, passes) })
		}
		runs.Wait()
		Expect(Load(dir)).To(HaveKeyWithValue("area/a", HaveField("Records", HaveLen(5))))
	})

	It("changes no file if one cannot be written", func(ctx context.Context) {
		b := caseWith("blocked/b", "")
		Expect(os.WriteFile(filepath.Join(dir, "blocked"), nil, 0o600)).To(Succeed())
		Expect(Update(ctx, dir, []*cases.Case{a, b}, []runner.Result{resultOf(a, "old", passes), resultOf(b, "old", passes)}, nil)).Error().
			To(HaveOccurred())
		Expect(Load(dir)).To(HaveKeyWithValue("area/a", HaveField("Records", HaveKeyWithValue("old", timesOut))))
		Expect(os.ReadDir(filepath.Join(dir, "area"))).To(HaveLen(1))
	})
})

var _ = It("holds a current golden for every built-in case on the default engines, and no orphan", func() {
	corpus, err := cases.Builtin()
	Expect(err).NotTo(HaveOccurred())
	store, err := Builtin()
	Expect(err).NotTo(HaveOccurred())
	Expect(store.Orphans(corpus)).To(BeEmpty())
	for _, c := range corpus {
		Expect(store.Results(c)).To(ContainElements(HaveField("Engine", engines.Library), HaveField("Engine", engines.Reference)), c.ID)
	}
})

func FuzzParse(f *testing.F) {
	f.Add([]byte(sample))
	f.Add([]byte(sample + "- {engines: [a, b], verdict: unsupported, notRun: true, error: \"\\tx\\n\"}\n"))
	f.Add([]byte("schema: 2\ndigest: a\noutcomes:\n- {engines: [a], verdict: pass, output: &o x, warnings: w, seal: s}\n" +
		"- {engines: [b], verdict: fail, partial: true, output: *o}\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		g, err := parse("g", data)
		if err != nil {
			return
		}
		content, err := g.format()
		if err != nil {
			t.Fatal(err)
		}
		if again, err := parse("g", content); err != nil || again.Digest != g.Digest || !maps.Equal(again.Records, g.Records) {
			t.Fatalf("writing changed the golden (%v):\n%s", err, content)
		}
	})
}
