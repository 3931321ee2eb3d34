package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/kustcheck/kustcheck/internal/exec/install"
)

var consoleBlock = regexp.MustCompile("(?s)```console\n(.*?)```")

// TestFiveProblems runs the page's commands, a script for each section. A command must succeed
// unless it is marked "# fails", and must print the lines shown, in order.
func TestFiveProblems(t *testing.T) {
	page, err := os.ReadFile(filepath.Join("..", "..", "docs", "five-problems.md"))
	if err != nil {
		t.Fatal(err)
	}
	sections := strings.Split(string(page), "\n## ")[1:]
	if len(sections) != 5 {
		t.Fatalf("the page has %d sections, want 5", len(sections))
	}
	dir := t.TempDir()
	for i, section := range sections {
		script := "[short] skip\n[!unix] skip\n"
		script += "release STOCK kustomize@v5.8.2\nmkdir bin\nsymlink bin/kustomize -> $STOCK\nenv PATH=$WORK/bin:$PATH\n"
		if strings.Contains(section, "--enable-helm") && !hasHelm() {
			script = "skip 'needs helm: make helm'\n"
		}
		for _, block := range consoleBlock.FindAllStringSubmatch(section, -1) {
			for _, step := range strings.Split("\n"+block[1], "\n$ ")[1:] {
				script += scriptFor(step)
			}
		}
		if !strings.Contains(script, "\nstdout ") {
			t.Fatalf("section %d checks no output", i+1)
		}
		if err := os.WriteFile(filepath.Join(dir, fmt.Sprintf("problem%d.txtar", i+1)), []byte(script), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	testscript.Run(t, scriptsIn(dir))
}

func hasHelm() bool {
	_, installed := install.Cached(install.PinnedHelms()[0])
	_, err := exec.LookPath(install.Helm)
	return installed || err == nil
}

// scriptFor turns a command and the lines under it into testscript.
func scriptFor(step string) string {
	quote := func(s string) string { return "'" + strings.ReplaceAll(s, "'", "''") + "'" }
	lines := strings.Split(strings.TrimRight(step, "\n"), "\n")
	script := "exec sh -c " + quote("exec 2>&1; "+lines[0]) + "\n"
	if strings.HasSuffix(lines[0], "# fails") {
		script = "! " + script
	}
	if shown := lines[1:]; len(shown) > 0 {
		for i, line := range shown {
			shown[i] = regexp.QuoteMeta(line)
		}
		script += "stdout " + quote("(?s)"+strings.Join(shown, ".*")) + "\n"
	}
	return script
}
