package atomicfile

import (
	"os"
	"path/filepath"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = It("keeps the new content of a file whose overwriting fails midway", func() {
	dir := GinkgoT().TempDir()
	s, err := stage(filepath.Join(dir, "a"), []byte("new"), true)
	Expect(err).NotTo(HaveOccurred())
	s.path, s.inPlace = "/dev/full", true

	err = s.commit()
	s.discard()
	kept, _ := filepath.Glob(filepath.Join(dir, "*.new"))
	Expect(kept).To(HaveLen(1))
	Expect(os.ReadFile(kept[0])).To(BeEquivalentTo("new"))
	Expect(err).To(MatchError(And(ContainSubstring("no space left"), HaveSuffix(kept[0]))))
})
