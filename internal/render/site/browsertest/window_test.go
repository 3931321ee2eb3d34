package browsertest

import (
	"os"
	"path/filepath"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

// SCREENSHOTS names a directory to keep a picture of each view in.
var _ = DescribeTable("every view fits the window", func(look, scheme string, width, height int) {
	_, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}},
	})
	Expect(err).NotTo(HaveOccurred())
	b.resize(width, height)
	views := []struct{ name, address, then string }{
		{name: "cases", address: "#/cases?differs=1"},
		{name: "search", address: "#/cases?q=wildcard+create:+true+yodel+argocd+2.12&verdict=broken"},
		{name: "case", address: "#/case/" + fixedCase},
		{name: "your-case", address: "#/case/patches/two-deletes-one-file?engine=flux@v2.4"},
		{name: "upgrade", address: "#/upgrade"},
		{name: "your-upgrade", address: "#/upgrade?from=argocd@v2.3&to=kustomize@v5.4.1"},
		{name: "areas", address: "#/?rows=area&engine=argocd@v2.12"},
		{name: "files", address: "#/case/helm/inline-changes-type", then: `document.querySelector('.halves').scrollIntoView()`},
		{name: "change", address: "#/upgrade?only=fixed", then: `document.querySelectorAll('.change').forEach(row => row.open = true),
			document.querySelector('[data-effect=fixed]').scrollIntoView()`},
		{name: "matrix", address: "#/?rows=feature", then: `scrollTo(0, 1500), document.querySelector('.scores').scrollLeft = 0`},
		{name: "overview", address: "#/"},
	}
	for _, view := range views {
		b.visit(view.address)
		eval[bool](b, `%s; %s`, view.then, painted)
		if dir := os.Getenv("SCREENSHOTS"); dir != "" {
			png, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
			Expect(err).NotTo(HaveOccurred())
			Expect(os.WriteFile(filepath.Join(dir, view.name+"-"+look+".png"), png, 0o666)).To(Succeed())
		}
		Expect(eval[int](b, `document.documentElement.scrollWidth`)).To(BeNumerically("<=", width), view.name)
		Expect(eval[string](b, `getComputedStyle(document.body).backgroundColor.match(/\d+/)[0] < 128 ? 'dark' : 'light'`)).To(Equal(scheme))
	}
},
	Entry("in light", "light", "light", 1400, 900),
	Entry("in dark", "dark", "dark", 1400, 900),
	Entry("of a small laptop", "laptop", "light", 1100, 800),
	Entry("of a phone", "phone", "light", 375, 900),
)
