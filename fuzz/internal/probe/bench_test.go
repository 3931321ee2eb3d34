package probe_test

import (
	"testing"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/fuzz/internal/dice"
	"github.com/kustcheck/kustcheck/fuzz/internal/generate"
	"github.com/kustcheck/kustcheck/fuzz/internal/probe"
)

func BenchmarkBuild(b *testing.B) {
	p, err := probe.OfRelease(b.Context(), "kustomize@v5.8.2", nil)
	if err != nil {
		b.Fatal(err)
	}
	defer p.Close()
	var inputs []cases.Input
	for number := range uint64(200) {
		if in := generate.Input(dice.New(1, number)); probe.FitsMemory(in) {
			inputs = append(inputs, in)
		}
	}
	for i := 0; b.Loop(); i++ {
		if _, err := p.Build(b.Context(), inputs[i%len(inputs)], probe.Ask{Features: true}); err != nil {
			b.Fatal(err)
		}
	}
}
