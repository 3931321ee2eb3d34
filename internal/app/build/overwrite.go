package build

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/kustcheck/kustcheck/internal/app/job"
	"github.com/kustcheck/kustcheck/internal/files/tree"
	"github.com/kustcheck/kustcheck/internal/kube/kustomization"
)

// checkOutput refuses to replace a file that the build read. It goes by what was really read, since
// an earlier output may lie in a directory that a scan takes whole.
func (j Job) checkOutput(built Output) error {
	if job.IsStdout(j.Output) {
		return nil
	}
	targets := []string{j.Output}
	for name := range built.Files {
		targets = append(targets, filepath.Join(j.Output, name))
	}
	edits := []string{j.Request.KustomizationMerge, j.Request.KustomizationPatch} // each may name a file
	var read []os.FileInfo
	for _, name := range slices.Concat(built.read, j.Patches, edits) {
		if info, err := os.Stat(name); err == nil {
			read = append(read, info)
		}
	}
	charts := j.charts()
	for _, target := range targets {
		info, err := os.Stat(target)
		if err != nil || !info.Mode().IsRegular() {
			continue
		}
		real, _ := tree.DiskPath(target) // it exists
		inChart := slices.ContainsFunc(charts, func(chart string) bool { return tree.Within(chart, real) })
		if inChart || slices.ContainsFunc(read, func(input os.FileInfo) bool { return os.SameFile(input, info) }) {
			return fmt.Errorf("--output %s would overwrite an input of this command; name another file", target)
		}
	}
	return nil
}

// charts lists the directories that helm reads by itself.
func (j Job) charts() []string {
	if o := j.Request.Options; !o.Helm && !o.Plugins {
		return nil
	}
	var dirs []string
	for _, use := range j.scan().Uses {
		if use.Role == kustomization.Chart {
			dirs = append(dirs, use.Target)
		}
	}
	return dirs
}
