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

	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/files/tree"
	"github.com/kustcheck/kustcheck/internal/kube/kustomization"
	"github.com/kustcheck/kustcheck/internal/kube/manifest"
)

const (
	fluxGroup = "kustomize.toolkit.fluxcd.io"
	// maxFluxFile passes over bundles of CRDs, which mention Flux but hold none of its objects.
	maxFluxFile = 256 << 10
)

// discovery is one walk over a repository.
type discovery struct {
	root, snapshots string
	config          *Config
	// dirs hold a kustomization, or could not be read.
	dirs       []string
	unreadable map[string]error
	manifests  []string
	// fluxPaths are the spec.path of each Flux Kustomization.
	fluxPaths []string
	// passedOver has a line for each file or link that someone may expect to count, and that does not.
	passedOver []string
}

// walk does not follow links to directories, which would count them twice or leave the repository.
// A link that is the only way to a kustomization is listed, though.
func (d *discovery) walk(dir string) {
	entries, err := os.ReadDir(tree.HostPath(dir))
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
				d.readFlux(name, entry)
			}
		case entry.Type()&fs.ModeSymlink != 0:
			d.link(name)
		}
	}
}

// link lists a link to a kustomization outside the repository, and notes one to any other directory there.
func (d *discovery) link(name string) {
	real, err := tree.DiskPath(tree.HostPath(name))
	if err != nil || tree.Within(d.root, real) {
		return
	}
	entries, err := os.ReadDir(tree.HostPath(real))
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

func (d *discovery) readFlux(name string, entry fs.DirEntry) {
	if info, err := entry.Info(); err != nil || !info.Mode().IsRegular() || info.Size() > maxFluxFile {
		return
	}
	data, _ := os.ReadFile(tree.HostPath(name))
	data = text.Decode(data)
	if !bytes.Contains(data, []byte(fluxGroup+"/")) {
		return
	}
	docs, _ := manifest.Parse(name, data)
	for _, doc := range docs {
		if id := manifest.Identify(doc); id.Group != fluxGroup || id.Kind != "Kustomization" {
			continue
		}
		// The path / could be the root of any source. Only that of Flux's bootstrap is known to be this repository.
		dir := path.Join("/", manifest.Text(doc, "spec", "path"))
		if dir != "/" || manifest.Text(doc, "spec", "sourceRef", "name") == "flux-system" {
			d.fluxPaths = append(d.fluxPaths, dir)
		}
	}
}

// generated returns a kustomization for each directory that Flux builds although it has none. As
// Flux's own does, it lists the manifests underneath, and a directory with a kustomization as a whole.
func (d *discovery) generated(top string) map[string][]byte {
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
			if tree.Within(dir, name) && !ours && !slices.ContainsFunc(d.dirs, holds) {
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

// source is the disk with the generated kustomizations in place.
type source struct {
	tree.Disk
	generated map[string][]byte
}

func (s *source) Stat(name string) (tree.File, error) {
	if s.generated[name] != nil {
		return tree.File{}, nil
	}
	return s.Disk.Stat(name)
}

func (s *source) Read(name string) ([]byte, error) {
	if data := s.generated[name]; data != nil {
		return data, nil
	}
	return s.Disk.Read(name)
}

// identify returns the name of the kustomization file in dir, and what it says it is.
func (s *source) identify(dir string) (file string, component, flux bool) {
	for _, name := range kustomization.FileNames {
		real, err := tree.Resolve(s, path.Join(dir, name), nil)
		if f, _ := s.Stat(real); err != nil || f.Directory {
			continue
		}
		data, _ := s.Read(real)
		apiVersion, kind := kustomization.TypeOf(data)
		return name, kind == "Component", strings.HasPrefix(apiVersion, fluxGroup+"/")
	}
	return "", false, false
}
