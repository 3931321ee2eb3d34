package text_test

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/internal/files/text"
)

func TestText(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "text")
}

var _ = DescribeTable("Decode",
	func(data, want string) { Expect(text.Decode([]byte(data))).To(Equal([]byte(want))) },
	Entry("UTF-8", "é", "é"),
	Entry("UTF-8 with a mark", "\xef\xbb\xbfé", "é"),
	Entry("little-endian UTF-16", "\xff\xfe\xe9\x00", "é"),
	Entry("big-endian UTF-16", "\xfe\xff\x00\xe9", "é"),
	Entry("bytes that are not UTF-8", "\x00a\xe9", "\x00a\xe9"),
	Entry("such bytes after a mark", "\xef\xbb\xbf\xe9", "\xe9"),
	Entry("nothing", "", ""),
)

var _ = It("names a file that cannot be read, once", func() {
	name := filepath.Join(GinkgoT().TempDir(), "missing")
	Expect(text.ReadFile(name)).Error().To(MatchError(name + ": no such file or directory"))
})

var _ = It("refuses an oversized file before it reads any", func() {
	f, err := os.Create(filepath.Join(GinkgoT().TempDir(), "big"))
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(f.Close)
	Expect(f.Truncate(text.MaxFileSize + 1)).To(Succeed())
	Expect(text.ReadAll("big", f)).Error().To(MatchError("big: larger than the limit of 256 MiB"))
	Expect(f.Seek(0, io.SeekCurrent)).To(BeZero())
})

var _ = It("disarms what a terminal or a CI log would act on", func() {
	Expect(text.Printable("a\x1b[0m\u202e\tb\n##[error]")).To(Equal(`a\x1b[0m\u202e` + "\tb\n" + `##\[error]`))
	Expect(text.Line("::error\n  a")).To(Equal(`\::error a`))
	Expect(text.Quote(" ", "a\n\nb\n")).To(Equal(" │ a\n │\n │ b\n"))
})

var _ = It("shortens by characters", func() {
	Expect([]string{text.Head("äöüß", 3), text.Tail("äöüß", 3), text.Head("äöü", 3)}).To(Equal([]string{"äö…", "…üß", "äöü"}))
})

var _ = It("quotes a word so that a shell reads it back, and only if it has to", func() {
	Expect(text.ShellWord("kustomize@v5.8.2")).To(Equal("kustomize@v5.8.2"))
	for _, word := range []string{"", "a b", "it's", `^a\.b$`, "*", "~", "a\nb", `"é"`} {
		Expect(exec.Command("sh", "-c", "printf '[%s]' "+text.ShellWord(word)).Output()).To(BeEquivalentTo("[" + word + "]"))
	}
})

var _ = It("suggests a near spelling, and no far one", func() {
	candidates := []string{"include", "exclude"}
	Expect(text.Suggest("Inclde", candidates)).To(Equal(`; did you mean "include"?`))
	Expect(text.Suggest("build", candidates)).To(BeEmpty())
	Expect(text.Distance("café", "cafes")).To(Equal(2))
})
