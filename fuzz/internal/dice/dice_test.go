package dice_test

import (
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/fuzz/internal/dice"
)

func TestDice(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "dice")
}

var _ = It("draws the same for one seed and number, and otherwise not", func() {
	first := dice.New(1, 2).Int63()
	Expect(dice.New(1, 2).Int63()).To(Equal(first))
	Expect([]int64{dice.New(2, 1).Int63(), dice.New(1, 3).Int63(), dice.New(2, 2).Int63()}).NotTo(ContainElement(first))
})

var _ = It("gives each option as many of the rolls as its weight", func() {
	options := []dice.Option[string]{{Weight: 1, Value: "rare"}, {Weight: 0, Value: "never"}, {Weight: 3, Value: "usual"}}
	byRoll := []string{"rare", "usual", "usual", "usual"}
	d, twin := dice.New(1, 1), dice.New(1, 1)
	for range 100 {
		Expect(dice.Weighted(d, options)).To(Equal(byRoll[twin.Intn(4)]))
	}
})

var _ = It("picks the zero value from nothing, without a draw", func() {
	d := dice.New(1, 1)
	Expect(dice.Pick(d, []string{})).To(BeEmpty())
	Expect(d.Int63()).To(Equal(dice.New(1, 1).Int63()))
})
