package git

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/kustcheck/kustcheck/internal/exec/proc"
	"github.com/kustcheck/kustcheck/internal/files/tree"
)

// Commit is one state of a repository that Create makes.
type Commit struct {
	Files          tree.Tree
	Tags, Branches []string
	Submodules     []Submodule
}

// Submodule is another repository's commit, at a path. Its URL goes into .gitmodules, unless the files have one.
type Submodule struct{ Path, URL, Commit string }

// Version returns what git says of itself.
func Version(ctx context.Context) (string, error) { return run(ctx, os.TempDir(), nil, "version") }

// Create makes the bare repository dir, with a line of commits that ends on branch, and returns their hashes.
// Those depend on nothing but the commits: not on the time, nor on the user's settings.
func Create(ctx context.Context, dir, branch string, history []Commit) (ids []string, err error) {
	env := []string{"PATH=" + os.Getenv("PATH"), "SYSTEMROOT=" + os.Getenv("SYSTEMROOT"), "GIT_CONFIG_NOSYSTEM=1", "GIT_DIR=" + dir}
	create := []string{"init", "--quiet", "--bare", "--template=", "--object-format=sha1", "--initial-branch=" + branch}
	if _, err := proc.RunTool(ctx, proc.Command{Path: "git", Args: create, Env: env}); err != nil {
		return nil, err
	}
	var script bytes.Buffer
	for i, commit := range history {
		commit.write(&script, branch, i+1)
	}
	load := []string{"-c", "core.fsync=none", "-c", "fastimport.unpackLimit=0", "fast-import", "--quiet"}
	output, err := proc.RunTool(ctx, proc.Command{Path: "git", Args: load, Env: env, Stdin: script.Bytes()})
	return strings.Fields(string(output)), err
}

// write adds the nth commit to a script for git fast-import, which answers with its hash.
func (c Commit) write(script *bytes.Buffer, branch string, n int) {
	fmt.Fprintf(script, "commit refs/heads/%s\nmark :%d\n", branch, n)
	fmt.Fprintf(script, "committer kustcheck <kustcheck@example.com> %d +0000\ndata 0\ndeleteall\n", n)
	files := maps.Clone(c.Files)
	var modules []byte
	for _, m := range slices.SortedFunc(slices.Values(c.Submodules), func(a, b Submodule) int { return strings.Compare(a.Path, b.Path) }) {
		fmt.Fprintf(script, "M 160000 %s %s\n", m.Commit, quoted(m.Path))
		modules = fmt.Appendf(modules, "[submodule %q]\n\tpath = %s\n\turl = %s\n", m.Path, m.Path, m.URL)
	}
	if _, own := files[".gitmodules"]; !own && modules != nil {
		files[".gitmodules"] = tree.File{Data: modules}
	}
	for _, name := range files.Paths() {
		mode, data := "100644", files[name].Data
		f := files[name]
		switch {
		case f.Directory: // git keeps no empty one
			continue
		case f.Symlink != "":
			mode, data = "120000", []byte(f.Symlink)
		case f.Executable:
			mode = "100755"
		}
		fmt.Fprintf(script, "M %s inline %s\ndata %d\n%s\n", mode, quoted(name), len(data), data)
	}
	fmt.Fprintf(script, "\nget-mark :%d\n", n)
	for _, tag := range c.Tags {
		fmt.Fprintf(script, "reset refs/tags/%s\nfrom :%d\n\n", tag, n)
	}
	for _, other := range c.Branches {
		fmt.Fprintf(script, "reset refs/heads/%s\nfrom :%d\n\n", other, n)
	}
}

// quoted spells a path as C would.
func quoted(name string) string {
	return `"` + strings.NewReplacer(`"`, `\"`, `\`, `\\`, "\n", `\n`).Replace(name) + `"`
}
