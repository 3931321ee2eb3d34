package atomicfile_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/internal/files/atomicfile"
)

func TestAtomicFile(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "atomicfile")
}

var _ = It("puts everything back if the last file cannot be replaced", func() {
	dir := GinkgoT().TempDir()
	existing, created, blocked := filepath.Join(dir, "a"), filepath.Join(dir, "b"), filepath.Join(dir, "c")
	Expect(os.WriteFile(existing, []byte("old"), 0o666)).To(Succeed())
	Expect(os.Mkdir(blocked, 0o777)).To(Succeed())

	data := []byte("new")
	Expect(atomicfile.WriteAll(map[string][]byte{existing: data, created: data, blocked: data})).To(MatchError(ContainSubstring("c: ")))
	Expect(os.ReadFile(existing)).To(BeEquivalentTo("old"))
	Expect(os.ReadDir(dir)).To(HaveLen(2))
})

var _ = It("removes what a killed writer left, and not what a running one is writing", func() {
	ended := exec.Command(os.Args[0], "-test.list=^$")
	Expect(ended.Run()).To(Succeed())
	dir := GinkgoT().TempDir()
	tempOf := func(pid int) string {
		name := filepath.Join(dir, fmt.Sprintf(".kustcheck-%d-ABCDEFGHIJ.tmp", pid))
		Expect(os.WriteFile(name, nil, 0o666)).To(Succeed())
		return name
	}
	left, inUse := tempOf(ended.Process.Pid), tempOf(os.Getpid())

	Expect(atomicfile.Write(filepath.Join(dir, "a"), nil)).To(Succeed())
	Expect(left).NotTo(BeAnExistingFile())
	Expect(inUse).To(BeAnExistingFile())
})

var _ = It("leaves no directory after a check or a failure", func() {
	GinkgoT().Chdir(GinkgoT().TempDir())
	Expect(os.Mkdir("z", 0o777)).To(Succeed())
	Expect(atomicfile.Check("a/b/c")).To(Succeed())
	Expect(atomicfile.WriteAll(map[string][]byte{"a/b/c": nil, "a/d/e": nil, "z": nil})).To(MatchError(HavePrefix("z: ")))
	Expect(filepath.Glob("*")).To(ConsistOf("z"))
})
