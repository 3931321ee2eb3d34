package main

import (
	"encoding/binary"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/kustcheck/kustcheck/internal/exec/install"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"kustcheck": main})
}

// TestScripts runs testdata/script/*.txtar. Beyond testscript's own commands, a script has:
//
//	exits N COMMAND ARG...   run a program and require its exit code
//	release VAR SPEC         set VAR to the path of a real release, installed if need be
//	unindent PATH...         drop the tab that keeps a nested txtar's lines from being read as markers
//	resave FORM PATH...      write files, or all under a directory, again in one of savedForms
//	replace FILE OLD NEW     replace text that the file must hold
//	killat GLOB COMMAND...   run a program, and kill it as soon as a file matches GLOB
//	commit DIR               commit all under a directory, which becomes a git repository on the branch main if it is none
//	serve DIR, unserve       serve files and git repositories on loopback at $SERVER, to the user "me" with $PASSWORD
//	github                   stand in for GitHub's API, and keep the comments of pull request 7 in comments/ID.md
//
// $CHECKOUT is the repository. Each script has a cache of its own that shares the installed engines.
// One that needs a release, helm or an instrumented build starts with "[short] skip".
func TestScripts(t *testing.T) {
	testscript.Run(t, scriptsIn(filepath.Join("testdata", "script")))
}

func scriptsIn(dir string) testscript.Params {
	return testscript.Params{
		Dir:                 dir,
		Setup:               setup,
		RequireExplicitExec: true,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": exits, "release": release, "unindent": unindent, "resave": resave, "replace": replace, "killat": killAt,
			"commit": commit, "serve": serve, "unserve": unserve, "github": gitHub,
		},
	}
}

// toolSettings let a script's kustcheck install a release as the user's own would.
var toolSettings = []string{"GOCACHE", "GOMODCACHE", "GOPATH", "GOPROXY", "GOSUMDB", "GOFLAGS", "GOTOOLCHAIN", "CGO_ENABLED"}

func setup(env *testscript.Env) error {
	checkout, err := filepath.Abs(filepath.Join("..", ".."))
	if err != nil {
		return err
	}
	shared, err := install.CacheDir()
	if err != nil {
		return err
	}
	values, err := exec.Command("go", append([]string{"env"}, toolSettings...)...).Output()
	if err != nil {
		return err
	}
	for i, value := range strings.Split(string(values), "\n")[:len(toolSettings)] {
		env.Setenv(toolSettings[i], value)
	}
	for _, name := range []string{"KUSTCHECK_SOURCES", "SSL_CERT_FILE", "SSL_CERT_DIR", "HTTPS_PROXY", "NO_PROXY"} {
		env.Setenv(name, os.Getenv(name))
	}
	cache := filepath.Join(env.WorkDir, ".cache")
	env.Setenv("KUSTCHECK_CACHE", cache)
	env.Setenv("HOME", filepath.Join(env.WorkDir, ".home"))
	env.Setenv("CHECKOUT", checkout)
	for _, role := range []string{"AUTHOR", "COMMITTER"} {
		env.Setenv("GIT_"+role+"_NAME", "test")
		env.Setenv("GIT_"+role+"_EMAIL", "test@example.com")
		env.Setenv("GIT_"+role+"_DATE", "2020-01-01T00:00:00Z")
	}
	if testing.Short() {
		// With no shared engines and no source, a script that lacks its [short] skip fails instead of installing.
		env.Setenv("KUSTCHECK_SOURCES", "none")
		return os.MkdirAll(cache, 0o777)
	}
	return errors.Join(
		os.MkdirAll(filepath.Join(shared, "engines"), 0o777),
		os.MkdirAll(cache, 0o777),
		os.Symlink(filepath.Join(shared, "engines"), filepath.Join(cache, "engines")),
	)
}

func exits(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: exits N COMMAND ARG...")
	}
	code := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

func release(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 2 {
		ts.Fatalf("usage: release VAR SPEC")
	}
	ts.Check(ts.Exec("kustcheck", "engines", "install", args[1]))
	ts.Setenv(args[0], strings.TrimSpace(ts.ReadFile("stdout")))
}

func unindent(ts *testscript.TestScript, _ bool, paths []string) {
	rewrite(ts, paths, func(s string) string { return strings.ReplaceAll("\n"+s, "\n\t", "\n")[1:] })
}

func replace(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 3 {
		ts.Fatalf("usage: replace FILE OLD NEW")
	}
	if !strings.Contains(ts.ReadFile(args[0]), args[1]) {
		ts.Fatalf("%s does not hold %q", args[0], args[1])
	}
	rewrite(ts, args[:1], func(s string) string { return strings.ReplaceAll(s, args[1], args[2]) })
}

func commit(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 1 {
		ts.Fatalf("usage: commit DIR")
	}
	if _, err := os.Stat(filepath.Join(ts.MkAbs(args[0]), ".git")); err != nil {
		ts.Check(ts.Exec("git", "-C", args[0], "init", "--quiet", "--initial-branch=main"))
	}
	ts.Check(ts.Exec("git", "-C", args[0], "add", "--all"))
	ts.Check(ts.Exec("git", "-C", args[0], "commit", "--quiet", "--message=edit"))
}

func crlf(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") }

var savedForms = map[string]func(string) string{
	"bom":       func(s string) string { return "\uFEFF" + s },
	"crlf":      crlf,
	"documents": func(s string) string { return "---\n# nothing\n---\n" + s + "---\n" },
	"powershell": func(s string) string {
		var data []byte
		for _, unit := range utf16.Encode([]rune("\uFEFF" + crlf(s))) {
			data = binary.LittleEndian.AppendUint16(data, unit)
		}
		return string(data)
	},
}

func resave(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 || savedForms[args[0]] == nil {
		ts.Fatalf("usage: resave FORM PATH...")
	}
	rewrite(ts, args[1:], savedForms[args[0]])
}

// rewrite edits files, or all under a directory, in place.
func rewrite(ts *testscript.TestScript, paths []string, edit func(string) string) {
	for _, root := range paths {
		ts.Check(filepath.WalkDir(ts.MkAbs(root), func(file string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			return os.WriteFile(file, []byte(edit(ts.ReadFile(file))), 0o666)
		}))
	}
}

// killAt lets a program that was too quick for it end by itself, so a script has to hold either way.
func killAt(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: killat GLOB COMMAND ARG...")
	}
	cmd := exec.Command(args[1], args[2:]...)
	cmd.Dir, cmd.Env = ts.MkAbs("."), []string{"KUSTCHECK_CACHE=" + ts.Getenv("KUSTCHECK_CACHE"), "TMPDIR=" + ts.Getenv("TMPDIR")}
	ts.Check(cmd.Start())
	ended := make(chan error, 1)
	go func() { ended <- cmd.Wait() }()
	for len(ended) == 0 {
		if found, _ := filepath.Glob(ts.MkAbs(args[0])); len(found) > 0 {
			_ = cmd.Process.Kill() // it may have just ended
			ts.Logf("ended with %v", <-ended)
			return
		}
		time.Sleep(100 * time.Microsecond)
	}
	ts.Check(<-ended)
}
