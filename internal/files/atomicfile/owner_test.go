//go:build unix

package atomicfile_test

import (
	"os"
	"path/filepath"
	"syscall"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/internal/files/atomicfile"
)

var _ = Describe("a file that is replaced", func() {
	const owner, group, stranger = 1234, 5678, 4321
	var file string
	BeforeEach(func() {
		dir := GinkgoT().TempDir()
		Expect(os.Chmod(dir, 0o777)).To(Succeed())
		GinkgoT().Chdir(dir)
		file = "a"
		Expect(os.WriteFile(file, []byte("the old text"), 0o666)).To(Succeed())
	})
	stat := func(name string) os.FileInfo {
		GinkgoHelper()
		info, err := os.Stat(name)
		Expect(err).NotTo(HaveOccurred())
		return info
	}
	giveAway := func(mode os.FileMode) {
		GinkgoHelper()
		if os.Geteuid() != 0 {
			Skip("only root can give a file away")
		}
		Expect(os.Chown(file, owner, group)).To(Succeed())
		Expect(os.Chmod(file, mode)).To(Succeed())
	}
	becomeStranger := func() {
		GinkgoHelper()
		Expect(syscall.Seteuid(stranger)).To(Succeed())
		DeferCleanup(syscall.Seteuid, 0)
	}
	expectOnly := func(content string, mode os.FileMode) {
		GinkgoHelper()
		Expect(os.ReadFile(file)).To(BeEquivalentTo(content))
		Expect(stat(file).Mode()).To(Equal(mode))
		Expect(stat(file).Sys()).To(And(HaveField("Uid", BeEquivalentTo(owner)), HaveField("Gid", BeEquivalentTo(group))))
		Expect(os.ReadDir(".")).To(HaveLen(1))
	}

	It("keeps its owner, group and mode", func() {
		giveAway(0o640 | os.ModeSetgid)
		Expect(atomicfile.Write(file, []byte("new"))).To(Succeed())
		expectOnly("new", 0o640|os.ModeSetgid)
	})

	It("keeps them when another user writes it", func() {
		giveAway(0o666)
		becomeStranger()
		Expect(atomicfile.Write(file, []byte("new"))).To(Succeed())
		expectOnly("new", 0o666)
	})

	It("is not taken over by a user who may not write it", func() {
		giveAway(0o644)
		becomeStranger()
		Expect(atomicfile.Write(file, []byte("new"))).To(MatchError(HavePrefix("a: cannot be replaced without changing its owner")))
		expectOnly("the old text", 0o644)
	})

	It("stays behind its symbolic link", func() {
		Expect(os.Symlink(file, "link")).To(Succeed())
		Expect(atomicfile.Write("link", []byte("new"))).To(Succeed())
		Expect(os.Readlink("link")).To(Equal(file))
		Expect(os.ReadFile(file)).To(BeEquivalentTo("new"))
	})

	It("keeps the hard links that are written with it, and leaves the others alone", func() {
		Expect(os.Link(file, "written")).To(Succeed())
		Expect(os.Link(file, "other")).To(Succeed())
		Expect(atomicfile.WriteAll(map[string][]byte{file: []byte("new"), "written": []byte("new")})).To(Succeed())
		Expect(os.SameFile(stat(file), stat("written"))).To(BeTrue())
		Expect(os.ReadFile("written")).To(BeEquivalentTo("new"))
		Expect(os.ReadFile("other")).To(BeEquivalentTo("the old text"))
		Expect(filepath.Glob("*")).To(HaveLen(3))
	})
})
