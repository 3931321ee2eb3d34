// Package destination keeps a command's reports from overwriting its inputs, or each other.
package destination

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kustcheck/kustcheck/golden"
	"github.com/kustcheck/kustcheck/internal/app/job"
	"github.com/kustcheck/kustcheck/internal/app/repo"
	"github.com/kustcheck/kustcheck/internal/app/snapshot"
	"github.com/kustcheck/kustcheck/internal/files/atomicfile"
	"github.com/kustcheck/kustcheck/internal/files/inputs"
	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/kube/kustomization"
	"github.com/kustcheck/kustcheck/internal/kube/manifest"
	"github.com/kustcheck/kustcheck/internal/kube/yamlnode"
)

// Destination is a file that a flag tells a command to write.
type Destination struct{ Flag, File string }

// Guard runs a command, and stops it as soon as it reads one of its destinations.
func Guard(ctx context.Context, list []Destination, command func(context.Context) error) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	for _, d := range list {
		if info, err := os.Stat(d.File); err == nil && info.Mode().IsRegular() {
			release := inputs.Reserve(info, func() error {
				stop()
				return d.isInput()
			})
			defer release()
		}
	}
	err := command(ctx)
	return cmp.Or(inputs.Refusal(), err)
}

func (d Destination) isInput() error {
	return fmt.Errorf("--%s %s would overwrite an input of this command; name another file", d.Flag, d.File)
}

// Check refuses, before any work is done, destinations that clash, hold a source or cannot be written.
func Check(list []Destination, stdin io.Reader, stdout io.Writer) error {
	toStdout := !slices.ContainsFunc(list, func(d Destination) bool { return d.Flag == "output" })
	for i, d := range list {
		taken := slices.ContainsFunc(list[:i], func(other Destination) bool { return sameDestination(d.File, other.File) })
		kind := sourceKind(d.File)
		switch {
		case taken || toStdout && isOpenOn(stdout, d.File):
			return fmt.Errorf("--%s: two reports would be written to %s", d.Flag, d.File)
		case isOpenOn(stdin, d.File):
			return d.isInput()
		case kind != "":
			return fmt.Errorf("--%s %s would overwrite %s; name another file", d.Flag, d.File, kind)
		}
		if err := checkWritable(d.File); err != nil {
			return err
		}
	}
	return nil
}

// checkWritable finds a bad --output before a long run, not after it.
func checkWritable(file string) error {
	if job.IsStdout(file) {
		return nil
	}
	info, err := os.Stat(file)
	switch {
	case err == nil && info.IsDir():
		return text.FileError(file, errors.New("is a directory"))
	case err == nil && !info.Mode().IsRegular():
		return nil
	}
	return atomicfile.Check(file)
}

// sourceKind says what a file is if no report can be meant to replace it, whether or not this run reads
// it: --include may pass over a kustomization, and --update writes snapshots and goldens unread.
func sourceKind(file string) string {
	_, err := os.Stat(file)
	exists := err == nil
	for _, name := range []string{filepath.Base(file), filepath.Base(resolved(file))} {
		switch {
		case name == snapshot.FileName:
			return "a snapshot"
		case strings.HasSuffix(name, golden.Extension):
			return "a golden"
		case exists && name == repo.ConfigName:
			return "a repository's settings"
		case exists && slices.Contains(kustomization.FileNames, name):
			return "a kustomization"
		case exists && yamlnode.HasExtension(name) && holdsResource(file):
			return "a manifest"
		}
	}
	return ""
}

func holdsResource(file string) bool {
	if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() {
		return false
	}
	data, _ := text.ReadFile(file)        // what cannot be read is no input
	docs, _ := manifest.Parse(file, data) // most reports are not YAML
	return slices.ContainsFunc(docs, func(doc any) bool { return manifest.Text(doc, "apiVersion") != "" && manifest.Text(doc, "kind") != "" })
}

func sameDestination(a, b string) bool {
	x, xErr := os.Stat(a)
	y, yErr := os.Stat(b)
	if xErr == nil && yErr == nil {
		return a == b || x.Mode().IsRegular() && os.SameFile(x, y) // /dev/stdout and /dev/stderr may be one terminal
	}
	return resolved(a) == resolved(b)
}

// resolved returns the absolute path of a file that need not exist, with links followed.
func resolved(file string) string {
	if real, err := filepath.EvalSymlinks(file); err == nil {
		file = real
	} else if dir, name := filepath.Split(strings.TrimRight(file, string(filepath.Separator))); name != "" && file != "." {
		return filepath.Join(resolved(cmp.Or(dir, ".")), name)
	}
	if filepath.IsAbs(file) {
		return file
	}
	workDir, _ := os.Getwd() // without one, relative paths still compare with each other
	if real, err := filepath.EvalSymlinks(workDir); err == nil {
		workDir = real
	}
	return filepath.Join(workDir, file)
}

// isOpenOn reports whether the shell has redirected a stream to or from a file.
func isOpenOn(stream any, file string) bool {
	open, isFile := stream.(interface{ Stat() (fs.FileInfo, error) })
	if !isFile {
		return false
	}
	x, xErr := open.Stat()
	y, yErr := os.Stat(file)
	return xErr == nil && yErr == nil && x.Mode().IsRegular() && os.SameFile(x, y)
}
