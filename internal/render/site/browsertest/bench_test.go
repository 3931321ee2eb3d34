package browsertest

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/performance"
	"github.com/chromedp/chromedp"
	. "github.com/onsi/gomega"
)

const painted = `new Promise(done => requestAnimationFrame(() => requestAnimationFrame(() => done(true))))`

// busyMilliseconds is the CPU time of the page's thread, which other load on the machine barely changes.
func (b *tab) busyMilliseconds() float64 {
	result, err := chromedp.Call(b.ctx, performance.GetMetrics, cdp.Empty{})
	b.Expect(err).NotTo(HaveOccurred())
	i := slices.IndexFunc(result.Metrics, func(m *performance.Metric) bool { return m.Name == "TaskDuration" })
	return 1000 * result.Metrics[i].Value
}

// BenchmarkTenTimesTheCases times a change of view, painting included, on ten copies of the goldens.
func BenchmarkTenTimesTheCases(b *testing.B) {
	g := NewWithT(b)
	goldens := report[run](b)
	large := goldens
	for n := range 9 {
		suffix := fmt.Sprint("-copy", n)
		for _, c := range goldens.Cases {
			c.ID += suffix
			large.Cases = append(large.Cases, c)
		}
		for _, r := range goldens.Results {
			r.Case += suffix
			if r.Error != "" {
				r.Error += suffix
			}
			large.Results = append(large.Results, r)
		}
	}
	file := filepath.Join(b.TempDir(), "large.json")
	encoded, err := json.Marshal(large)
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(os.WriteFile(file, encoded, 0o666)).To(Succeed())
	tab := openTab(b, kustcheck(b, 0, "report", file, "--format", "html"))
	tab.visit("#/cases")
	g.Expect(tab.heading()).To(HavePrefix(fmt.Sprint(10 * len(goldens.Cases))))

	_, err = chromedp.Call(tab.ctx, performance.Enable, performance.EnableParams{TimeDomain: "threadTicks"})
	g.Expect(err).NotTo(HaveOccurred())
	for _, change := range []struct{ name, params string }{
		{"filter", `{verdict: 'failing', basis: 'counted'}`},
		{"words", `{q: 'patch list'}`},
		{"field", `{q: 'replacements.targets.options.create'}`},
		{"error", `{q: 'Error: add operation does not apply: doc is missing path: "/spec/baskets/-": missing value'}`},
	} {
		b.Run(change.name, func(b *testing.B) {
			eval[bool](tab, painted)
			before := tab.busyMilliseconds()
			for b.Loop() {
				eval[bool](tab, `amend(%s), %s`, change.params, painted)
			}
			b.ReportMetric((tab.busyMilliseconds()-before)/float64(b.N), "cpu-ms/op")
		})
		tab.visit("#/cases")
	}
}
