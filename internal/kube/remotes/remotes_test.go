package remotes_test

import (
	"strings"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/internal/kube/remotes"
)

func TestRemotes(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "remotes")
}

var _ = DescribeTable("The address of a remote base",
	func(address, url, dir, ref string) {
		Expect(remotes.ParseRepository(address)).To(Equal(remotes.Repository{URL: url, Dir: dir, Ref: ref}))
	},
	Entry(nil, "github.com/team/app/a/b?ref=v1", "https://github.com/team/app", "a/b", "v1"),
	Entry(nil, "git::https://example.com/a/b/c//d?version=x/y&timeout=9", "https://example.com/a/b/c", "d", "x/y"),
	Entry(nil, "https://example.com/a/b/c.git/d", "https://example.com/a/b/c.git", "d", ""),
	Entry(nil, "https://example.com/org/project/_git/app/d", "https://example.com/org/project/_git/app", "d", ""),
	Entry(nil, "ssh://git@github.com/team/app", "git@github.com:team/app", ".", ""),
	Entry(nil, "git@example.com:team/app/d", "git@example.com:team/app", "d", ""),
	Entry(nil, "ssh://git@example.com:2222/team/app.git", "ssh://git@example.com:2222/team/app.git", ".", ""),
	Entry(nil, "file:///srv/git/app", "file:///srv/git/app", ".", ""),
)

var _ = DescribeTable("An address is refused that could become an option or a refspec of git, or leave its repository",
	func(address string) {
		_, err := remotes.ParseRepository(address)
		Expect(err).To(HaveOccurred())
	},
	Entry(nil, "https://example.com/a/b?ref=--upload-pack=x"),
	Entry(nil, "https://example.com/a/b?ref=main:refs/heads/x"),
	Entry(nil, "https://example.com/a/b//../c"),
	Entry(nil, "git::ext::sh -c x"),
	Entry(nil, "git::-oProxyCommand=x@example.com:a/b"),
)

var _ = DescribeTable("Credentials are not shown",
	func(text, want string) { Expect(remotes.Shown(text)).To(Equal(want)) },
	Entry(nil, `Get "https://token@example.com/a": refused`, `Get "https://example.com/a": refused`),
	Entry(nil, "oci://me:p@ss@example.com/a", "oci://example.com/a"),
	Entry(nil, "ssh://git:secret@example.com/a", "ssh://git@example.com/a"),
	Entry(nil, "https://example.com/a?ref=v1&private_token=abc", "https://example.com/a?ref=v1&private_token=…"),
)

var _ = It("The spellings of a repository's URL have one identity", func() {
	for _, url := range []string{
		"git@Example.com:team/app.git", "ssh://git@example.com:22/team/app", "https://me:secret@example.com/team/app.git/",
	} {
		Expect(remotes.Identity(url)).To(Equal("example.com/team/app"), url)
	}
})

var _ = Describe("A lock file", func() {
	pin := remotes.Pin{Key: remotes.FileKey("https://example.com/a.yaml?token=abc"), SHA256: strings.Repeat("1", 64)}

	It("reads back what was written, also as an editor may save it", func() {
		data, err := remotes.Lock{pin.Key: pin}.Format()
		Expect(err).NotTo(HaveOccurred())
		Expect(string(data)).NotTo(ContainSubstring("abc"))
		saved := "\uFEFF---\r\n" + strings.ReplaceAll(string(data), "\n", "\r\n")
		Expect(remotes.ParseLock("lock", []byte(saved))).To(Equal(remotes.Lock{pin.Key: pin}))
	})

	DescribeTable("is refused with its line",
		func(text, want string) {
			Expect(remotes.ParseLock("lock", []byte(text))).Error().To(MatchError(HavePrefix(want)))
		},
		Entry(nil, "schema: 2", "lock:1: has schema 2"),
		Entry(nil, "schema: 1\npins:\n- {kind: file, url: a, sha256: ../x}", "lock:3: a file pin needs a sha256"),
		Entry(nil, "schema: 1\npins:\n- {kind: ../x, url: a}", "lock:3: unknown kind"),
		Entry(nil, "schema: 1\npins:\n- {kind: git, url: a, commit: "+strings.Repeat("a", 40)+"}\n- {kind: git, url: a, commit: "+
			strings.Repeat("b", 40)+"}", "lock:4: a is pinned twice"),
	)
})
