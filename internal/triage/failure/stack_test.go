package failure_test

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/internal/triage/failure"
)

// stack writes a trace of functions, innermost first, under one of the standard library.
func stack(functions string) string {
	text := "runtime.mallocgc(0x1)\n\tmalloc.go:1\n"
	for name := range strings.FieldsSeq(functions) {
		text += "example.com/pkg." + name + "(0x1, {0x2})\n\tfile.go:1 +0x1\n"
	}
	return text
}

var _ = It("names a crash's site, a loop's and a recursion's", func() {
	Expect(failure.WithSite("boom", stack("inner outer"))).To(Equal("boom (in pkg.inner)"))
	Expect(failure.WithEndlessSite("boom", []string{stack("a b loop outer"), stack("c loop outer"), stack("b loop outer")})).
		To(Equal("boom (in pkg.loop)"))
	for _, top := range []string{"", "leaf ", "pong "} {
		Expect(failure.WithEndlessSite("boom", []string{stack(top + strings.Repeat("ping pong ", 20) + "outer")})).To(Equal("boom (in pkg.ping)"))
	}
	Expect(failure.WithEndlessSite("boom", nil)).To(Equal("boom"))
})
