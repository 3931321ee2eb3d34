package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

var storedDir = filepath.Join("testdata", "released", "stored")

// TestReleased opens files that the first release wrote or read, and requires the same verdicts.
// Each script starts with a copy of them in $WORK, and has one more command:
//
//	unchanged DIR   require that DIR holds exactly the files that are stored under that name
//
// The -update flag does not apply: users keep such files, so a failure here is a broken promise.
func TestReleased(t *testing.T) {
	params := scriptsIn(filepath.Dir(storedDir))
	params.Setup = func(env *testscript.Env) error {
		if err := os.CopyFS(env.WorkDir, os.DirFS(storedDir)); err != nil {
			return err
		}
		return setup(env)
	}
	params.Cmds["unchanged"] = unchanged
	testscript.Run(t, params)
}

func unchanged(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 1 {
		ts.Fatalf("usage: unchanged DIR")
	}
	stored, now := readFiles(ts, filepath.Join(storedDir, args[0])), readFiles(ts, ts.MkAbs(args[0]))
	for name, content := range stored {
		if got, found := now[name]; !found || got != content {
			ts.Fatalf("%s/%s was rewritten or removed; it now holds:\n%s", args[0], name, got)
		}
	}
	for name := range now {
		if _, found := stored[name]; !found {
			ts.Fatalf("%s/%s was added", args[0], name)
		}
	}
}

func readFiles(ts *testscript.TestScript, dir string) map[string]string {
	files, root := map[string]string{}, os.DirFS(dir)
	ts.Check(fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(root, name)
		files[name] = string(data)
		return err
	}))
	return files
}
