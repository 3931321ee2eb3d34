package repo

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/kustcheck/kustcheck/internal/files/inputs"
	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/files/tree"
	"github.com/kustcheck/kustcheck/internal/kube/flux"
	"github.com/kustcheck/kustcheck/internal/kube/kustomization"
	"github.com/kustcheck/kustcheck/internal/kube/manifest"
)

const (
	// maxFluxFile is the largest file whose Flux objects make a directory a target. Snapshots depend on it.
	maxFluxFile = 256 << 10
	// maxJSONFile passes over data, which seldom is a manifest.
	maxJSONFile = 1 << 20
)

// discovery is one walk over a repository.
type discovery struct {
	root, snapshots string
	config          *Config
	source          *source
	// dirs hold a kustomization, or could not be read.
	dirs       []string
	unreadable map[string]error
	manifests  []string
	// fluxPaths are the spec.path of each Flux Kustomization.
	fluxPaths []string
	// notable are the files that may matter to a Deployment; see isNotable.
	notable []string
	// passedOver has a line for each file or link that someone may expect to count, and that does not.
	passedOver []string
}

// walk does not follow links to directories, which would count them twice or leave the repository.
// A link that is the only way to a kustomization is listed, though.
func (d *discovery) walk(dir string) {
	entries, err := d.source.revision.readDir(dir)
	if err != nil {
		d.unreadable[dir] = text.FileError(tree.Rel(d.root, dir), err)
	}
	if err != nil || slices.ContainsFunc(entries, isKustomization) {
		d.dirs = append(d.dirs, dir)
	}
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		if !entry.IsDir() {
			d.noteUnread(name, entries)
		}
		switch {
		case entry.Name() == ".git" || entry.Name() == SnapshotName:
		case entry.IsDir():
			d.walk(name)
		case path.Ext(name) == ".yaml" || path.Ext(name) == ".yml":
			if !d.amongSnapshots(name) {
				d.manifests = append(d.manifests, name)
				d.read(name, entry)
			}
		case path.Ext(name) == ".json" && entry.Type().IsRegular() && !d.amongSnapshots(name):
			d.read(name, entry)
		case entry.Type()&fs.ModeSymlink != 0:
			d.link(name)
		}
	}
}

// link lists a link to a kustomization outside the repository, and notes one to any other directory there.
func (d *discovery) link(name string) {
	real, err := tree.Resolve(d.source, name, nil)
	if err != nil || tree.Within(d.root, real) {
		return
	}
	entries, err := d.source.revision.readDir(real)
	switch {
	case slices.ContainsFunc(entries, isKustomization):
		d.dirs = append(d.dirs, name)
	case err == nil:
		d.passedOver = append(d.passedOver, tree.Rel(d.root, name)+" is not searched: it is a link to a directory outside")
	}
}

// noteUnread notes a file that looks like settings or like a kustomization, and is not read as that.
func (d *discovery) noteUnread(name string, siblings []fs.DirEntry) {
	base, rel := path.Base(name), tree.Rel(d.root, name)
	switch {
	case looksLikeKustomization(base) && !slices.ContainsFunc(siblings, isKustomization):
		names := strings.Join(kustomization.FileNames, ", ")
		d.passedOver = append(d.passedOver, fmt.Sprintf("%s is not built: kustomize reads only %s", rel, names))
	case !looksLikeConfig(base) || d.config.isFile(name):
	case base != ConfigName:
		d.passedOver = append(d.passedOver, misnamedConfig(rel))
	case path.Dir(name) != d.root:
		d.passedOver = append(d.passedOver, rel+" is not read: it applies only to a run in its own directory")
	}
}

// amongSnapshots reports whether a name lies in this run's directory of snapshots, or in a default one.
func (d *discovery) amongSnapshots(name string) bool {
	inDefault := slices.Contains(strings.Split(tree.Rel(d.root, name), "/"), path.Dir(defaultSnapshots))
	return inDefault || d.snapshots != d.root && tree.Within(d.root, d.snapshots) && tree.Within(d.snapshots, name)
}

func isKustomization(entry fs.DirEntry) bool {
	return !entry.IsDir() && slices.Contains(kustomization.FileNames, entry.Name())
}

func (d *discovery) read(name string, entry fs.DirEntry) {
	info, err := entry.Info()
	isJSON := path.Ext(name) == ".json"
	if err != nil || !info.Mode().IsRegular() || info.Size() > text.MaxFileSize || isJSON && info.Size() > maxJSONFile {
		return
	}
	data, _ := os.ReadFile(tree.HostPath(d.source.revision.place(name))) // most are not needed again, so the source does not keep it
	data = text.Decode(data)
	if isNotable(data) && !inputs.IsLastReport(tree.HostPath(name)) {
		d.notable = append(d.notable, name)
	}
	if !isJSON && info.Size() <= maxFluxFile && bytes.Contains(data, []byte(flux.Group+"/")) {
		d.readFluxPaths(name, data)
	}
}

func (d *discovery) readFluxPaths(name string, data []byte) {
	docs, _ := manifest.Parse(name, data)
	for _, doc := range docs {
		if !flux.IsKustomization(doc) {
			continue
		}
		// The path / could be the root of any source. Only that of Flux's bootstrap is known to be this repository.
		dir := path.Join("/", manifest.Text(doc, "spec", "path"))
		if dir != "/" || manifest.Text(doc, "spec", "sourceRef", "name") == flux.BootstrapName {
			d.fluxPaths = append(d.fluxPaths, dir)
		}
	}
}

// generated returns a kustomization for each directory that Flux builds although it has none. As
// Flux's own does, it lists the manifests underneath, and a directory with a kustomization as a whole.
// isKept says which of those Flux sees.
func (d *discovery) generated(top string, isKept func(name string) bool) map[string][]byte {
	files := map[string][]byte{}
	for _, p := range d.fluxPaths {
		dir := path.Join(top, p)
		if !tree.Within(d.root, dir) || slices.Contains(d.dirs, dir) {
			continue
		}
		var resources []string
		for _, name := range slices.Concat(d.dirs, d.manifests) {
			holds := func(other string) bool { return other != name && tree.Within(dir, other) && tree.Within(other, name) }
			ours := path.Base(name) == ConfigName || d.amongSnapshots(name)
			if tree.Within(dir, name) && !ours && !slices.ContainsFunc(d.dirs, holds) && isKept(name) {
				resources = append(resources, "./"+tree.Rel(dir, name))
			}
		}
		slices.Sort(resources)
		if len(resources) > 0 {
			files[path.Join(dir, kustomization.FileNames[0])], _ = json.Marshal(map[string][]string{"resources": resources}) // only strings
		}
	}
	return files
}
