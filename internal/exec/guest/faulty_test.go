package guest_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/internal/exec/guest"
	"github.com/kustcheck/kustcheck/internal/files/tree"
)

var _ = It("plants a switch on each condition, and keeps the lines", func() {
	const api, disk = "sigs.k8s.io/kustomize/api/a.go", "sigs.k8s.io/kustomize/kyaml/filesys/a.go"
	const source = `package a
func f(x int) {
	if y := x; func() bool { if y > 0 { return true }; return false }() {
	}
	switch {
	case x == 1, x == 2:
	}
	switch x {
	case 3:
	}
}
`
	planted, err := guest.Plant(tree.FromStrings(map[string]string{api: source, disk: source}))
	Expect(err).NotTo(HaveOccurred())
	Expect(string(planted[api].Data)).To(Equal(`package a; import kustcheckfault "sigs.k8s.io/kustomize/kyaml/kustcheckfault"
func f(x int) {
	if y := x; kustcheckfault.At(0, bool(func() bool { if kustcheckfault.At(1, bool(y > 0)) { return true }; return false }())) {
	}
	switch {
	case kustcheckfault.At(2, bool(x == 1)), kustcheckfault.At(3, bool(x == 2)):
	}
	switch x {
	case 3:
	}
}
`))
	Expect(string(planted[disk].Data)).To(Equal(source))
	Expect(string(planted["sigs.k8s.io/kustomize/kyaml/kustcheckfault/list.go"].Data)).To(ContainSubstring(`api/a.go:6:15`))
})
