package tree_test

import (
	"io/fs"
	"path"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/internal/files/tree"
)

func TestTree(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "tree")
}

var _ = It("gives trees that differ in any way different digests", func() {
	trees := []tree.Tree{
		{}, {"a": {}}, {"b": {}}, {"a": {Data: []byte("b")}}, {"a": {}, "b": {}},
		{"a": {Executable: true}}, {"a": {Symlink: "b"}}, {"a": {Directory: true}},
	}
	digests := map[string]bool{}
	for _, files := range trees {
		digests[files.Digest()] = true
	}
	Expect(digests).To(HaveLen(len(trees)))
})

var _ = DescribeTable("Write refuses a tree",
	func(files tree.Tree, cause string) {
		dir := GinkgoT().TempDir()
		Expect(files.Write(dir)).To(MatchError(ContainSubstring(cause)))
		Expect(tree.ReadRegular(dir)).To(BeEmpty())
	},
	Entry("with a name that climbs out", tree.Tree{"../a": {}}, "escapes"),
	Entry("with a backslash", tree.Tree{`a\b`: {}}, "backslash"),
	Entry("with a name that is not clean", tree.Tree{"a//b": {}}, `simplest form, "a/b"`),
	Entry("with a file under a file", tree.Tree{"a": {}, "a/b": {}}, `lies under "a"`),
	Entry("with a link that leads out", tree.Tree{"a/b": {Symlink: "../../c"}}, "symbolic link that escapes"),
)

var _ = Describe("a tree and its copy on disk", func() {
	files := tree.Tree{
		"a/file": {Data: []byte("text"), Executable: true},
		"empty":  {Directory: true},
		"link":   {Symlink: "a"},
		"loop":   {Symlink: "loop"},
	}

	It("read alike", func() {
		dir, err := tree.DiskPath(GinkgoT().TempDir())
		Expect(err).NotTo(HaveOccurred())
		Expect(files.Write(dir)).To(Succeed())
		Expect(tree.ReadRegular(dir)).To(Equal(tree.FromStrings(map[string]string{"a/file": "text"})))
		for top, source := range map[string]tree.Source{tree.Mount: files.Source(), dir: &tree.Disk{}} {
			Expect(source.List(top)).To(Equal([]string{"a", "empty", "link", "loop"}))
			Expect(source.Stat(path.Join(top, "a/file"))).To(Equal(tree.File{Executable: true}))
			Expect(source.Read(path.Join(top, "a/file"))).To(BeEquivalentTo("text"))
			Expect(tree.Resolve(source, path.Join(top, "link/file"), nil)).To(Equal(path.Join(top, "a/file")))
			_, err = tree.Resolve(source, path.Join(top, "loop"), nil)
			Expect(err).To(MatchError(tree.ErrLinkLoop))
			missing, err := tree.Resolve(source, path.Join(top, "link/x/y"), nil)
			Expect(err).To(MatchError(fs.ErrNotExist))
			Expect(missing).To(Equal(path.Join(top, "a/x/y")))
		}
	})
})

var _ = DescribeTable("Rel and Within",
	func(dir, name, rel string, within bool) {
		Expect(tree.Rel(dir, name)).To(Equal(rel))
		Expect(tree.Within(dir, name)).To(Equal(within))
	},
	Entry(nil, "/a", "/a", ".", true),
	Entry(nil, "/", "/a/b", "a/b", true),
	Entry(nil, "/a", "/ab", "../ab", false),
	Entry(nil, "/a/b/c", "/a/d", "../../d", false),
)
