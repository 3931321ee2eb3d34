package repo

import (
	"bytes"
	"encoding/json"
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
	// dirs hold a kustomization, or could not be read.
	dirs       []string
	unreadable map[string]error
	manifests  []string
	// fluxPaths are the spec.path of each Flux Kustomization.
	fluxPaths []string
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
		switch {
		case entry.Name() == ".git" || entry.Name() == path.Dir(defaultSnapshots) || name == d.snapshots:
		case entry.IsDir():
			d.walk(name)
		case path.Ext(name) == ".yaml" || path.Ext(name) == ".yml":
			d.manifests = append(d.manifests, name)
			d.readFlux(name, entry)
		case entry.Type()&fs.ModeSymlink != 0:
			if real, err := tree.DiskPath(tree.HostPath(name)); err == nil && !tree.Within(d.root, real) {
				if entries, _ := os.ReadDir(tree.HostPath(real)); slices.ContainsFunc(entries, isKustomization) {
					d.dirs = append(d.dirs, name)
				}
			}
		}
	}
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
			if tree.Within(dir, name) && path.Base(name) != ConfigName && !slices.ContainsFunc(d.dirs, holds) {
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
