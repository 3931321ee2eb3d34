package git_test

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/internal/exec/git"
	"github.com/kustcheck/kustcheck/internal/files/tree"
)

func TestGit(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "git")
}

func run(dir string, args ...string) string {
	GinkgoHelper()
	cmd := exec.Command("git", append([]string{"-c", "user.name=test", "-c", "user.email=test@example.com"}, args...)...)
	cmd.Dir = dir
	output, err := cmd.CombinedOutput()
	Expect(err).NotTo(HaveOccurred(), string(output))
	return strings.TrimSpace(string(output))
}

var _ = Describe("a repository", func() {
	var dir, fork string
	commit := func(files map[string]string) {
		for name, content := range files {
			Expect(os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o777)).To(Succeed())
			Expect(os.WriteFile(filepath.Join(dir, name), []byte(content), 0o666)).To(Succeed())
		}
		run(dir, "add", "--all")
		run(dir, "commit", "--message=change")
	}
	open := func(ctx context.Context, dir string) git.Repository {
		r, err := git.Open(ctx, dir)
		Expect(err).NotTo(HaveOccurred())
		return r
	}
	read := func(dir string) tree.Tree {
		files, err := tree.ReadRegular(dir)
		Expect(err).NotTo(HaveOccurred())
		return files
	}
	atFork := map[string]string{"a/file": "fork $Format:%H$", "b/file": "fork", ".gitattributes": "a/* export-subst\nb/* export-ignore\n"}
	BeforeEach(func() {
		GinkgoT().Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
		dir = GinkgoT().TempDir()
		run(dir, "init", "--initial-branch=main")
		commit(atFork)
		fork = run(dir, "rev-parse", "HEAD")
		commit(map[string]string{"a/file": "main"})
		run(dir, "switch", "--create", "topic", fork)
		commit(map[string]string{"a/file": "topic", "a/new": "topic"})
	})

	It("gives the files of the merge base, whole, and stays as it was", func(ctx context.Context) {
		run(dir, "sparse-checkout", "set", "--sparse-index", "a")
		run(dir, "config", "core.splitIndex", "true")
		hook := []byte("#!/bin/sh\ntouch hooked\n")
		Expect(os.MkdirAll(filepath.Join(dir, ".git", "hooks"), 0o777)).To(Succeed())
		Expect(os.WriteFile(filepath.Join(dir, ".git", "hooks", "post-index-change"), hook, 0o777)).To(Succeed())
		Expect(os.WriteFile(filepath.Join(dir, "a", "file"), []byte("edited"), 0o666)).To(Succeed())
		before := []tree.Tree{read(dir), read(filepath.Join(dir, ".git"))}
		GinkgoT().Setenv("GIT_DIR", ".git") // as in a hook

		r := open(ctx, filepath.Join(dir, "a"))
		Expect(r.Prefix).To(Equal("a/"))
		Expect(r.MergeBase(ctx, "main")).To(Equal(fork))
		dest := GinkgoT().TempDir()
		Expect(r.Export(ctx, fork, dest)).To(Succeed())
		Expect(read(dest)).To(Equal(tree.FromStrings(atFork)))
		Expect([]tree.Tree{read(dir), read(filepath.Join(dir, ".git"))}).To(Equal(before))
	})

	DescribeTable("refuses a ref",
		func(ctx context.Context, ref, message string) {
			run(dir, "tag", "unrelated", run(dir, "commit-tree", "-m", "root", "HEAD^{tree}"))
			Expect(open(ctx, dir).MergeBase(ctx, ref)).Error().To(MatchError(ContainSubstring(message)))
		},
		Entry(nil, "--output=x", "is not a branch, tag or commit"),
		Entry(nil, "^main", "is not a branch, tag or commit"),
		Entry(nil, "", "is not a branch, tag or commit"),
		Entry(nil, "mian", `has no commit "mian"`),
		Entry(nil, "main..topic", `has no commit "main..topic"`),
		Entry(nil, "unrelated", "have no commit in common"),
	)

	DescribeTable("gives a shallow clone a remedy that works",
		func(ctx context.Context, branches, message string) {
			clone := GinkgoT().TempDir()
			run(clone, "clone", "--depth=1", branches, "file://"+dir, ".")
			_, err := open(ctx, clone).MergeBase(ctx, "origin/main")
			Expect(err).To(MatchError(And(ContainSubstring(message), ContainSubstring("fetch-depth: 0"))))
			remedy := strings.Split(err.Error(), "`")[1]
			run(clone, strings.Fields(strings.ReplaceAll(remedy, "'", ""))[1:]...)
			Expect(open(ctx, clone).MergeBase(ctx, "origin/main")).To(Equal(fork))
		},
		Entry(nil, "--single-branch", `has no commit "origin/main"`),
		Entry(nil, "--no-single-branch", "lacks the merge base"),
	)
})

var _ = It("names a directory that is in no repository", func(ctx context.Context) {
	dir := GinkgoT().TempDir()
	GinkgoT().Setenv("GIT_CEILING_DIRECTORIES", filepath.Dir(dir))
	Expect(git.Open(ctx, dir)).Error().To(MatchError(HavePrefix(dir + ": cannot read its git history")))
})
