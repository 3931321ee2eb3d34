package faults

import (
	"context"
	"io"
	"strings"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/internal/exec/guest/stock"
)

func TestFaults(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "faults")
}

var _ = Describe("the explained survivors", func() {
	It("each have a position, a value, a class and a reason", func() {
		lines := strings.Split(strings.TrimSpace(explainedTable), "\n")
		Expect(lines).To(HaveEach(MatchRegexp(`^\S+\.go:\d+:\d+\t(true|false)\t(harmless|wording|outside)\t[^\t]{20,}$`)))
		Expect(explanations(explainedVersion)).To(HaveLen(len(lines)))
		Expect(explanations("v5.8.1")).To(BeEmpty())
	})

	It("are conditions of the linked release", func(ctx context.Context) {
		if testing.Short() {
			Skip("builds a kustomize with switches")
		}
		Expect(stock.LinkedVersion).To(Equal(explainedVersion))
		k, err := Open(ctx, io.Discard, explainedVersion)
		Expect(err).NotTo(HaveOccurred())
		positions := map[string]bool{}
		for _, condition := range k.Conditions {
			positions[condition.Position] = true
		}
		for key := range k.explained {
			Expect(positions[key.position]).To(BeTrue(), key.position)
		}
	})
})
