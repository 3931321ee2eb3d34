package kustomization

import (
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/files/tree"
)

// Reach is everything that building one directory could read. Paths are absolute in the Source.
type Reach struct {
	// Dir is the directory, with links resolved.
	Dir string
	// Entries are the files, links and directories reached, without their Data.
	Entries map[string]tree.File
	// Uses are the references that were followed, in order.
	Uses []Use
	// Remotes are the URLs and repositories that the build would fetch.
	Remotes []string
	// Helm is set if the build inflates a chart.
	Helm bool
	// Opaque is set if plugin configs are Rewritten, or are not built in, so that the files they name
	// cannot be known. Entries then holds all of the directory that uses them.
	Opaque bool
	// Rewritten is set if a kustomization could change which files its plugin configs name, in a way
	// that only building it would show.
	Rewritten bool
	// SeesOwnName is set if the output can hold the name of Dir.
	SeesOwnName bool
	// Omitted are the files that nothing names and that cannot be copied, with the reason.
	Omitted map[string]error

	// passed holds the directories that a reference climbs to, or that would hold a missing target.
	passed []string
}

// Use is one reference, resolved.
type Use struct {
	Reference
	// From is the directory of the kustomization that makes the reference.
	From string
	// Target is where it leads, whether or not anything is there.
	Target string
	Exists bool
}

// Scan follows the references of the kustomization in dir. It errs on the side of too much, and
// reports only what it could not read: a broken kustomization is the engine's to report.
func Scan(src tree.Source, dir string) (*Reach, error) { return (&Scanner{Source: src}).Scan(dir) }

// Scanner scans many directories of one Source, and parses each kustomization once. It is safe for
// concurrent use if the Source is.
type Scanner struct {
	Source tree.Source
	parsed sync.Map // file → references
}

// Scan is the package's Scan. The Reach also holds all that lies under the directories in whole.
func (sc *Scanner) Scan(dir string, whole ...string) (*Reach, error) {
	s := scanner{src: sc.Source, parsed: &sc.parsed, Reach: &Reach{Entries: map[string]tree.File{}}, visited: map[visit]bool{}}
	real, f, exists := s.reach(dir)
	s.Dir = real
	if exists && f.Directory {
		s.kustomization(real, real, false)
	}
	for _, name := range whole {
		real, _, _ = s.reach(name)
		s.everything(real)
	}
	return s.Reach, s.err
}

// ScanTree is Scan for a directory of a tree, which shows at tree.Mount.
func ScanTree(files tree.Tree, dir string) *Reach {
	reach, _ := Scan(files.Source(), path.Join(tree.Mount, dir)) // a tree is always readable
	return reach
}

// visit is a directory built for its resources or, with loader set, for plugin configs.
type visit struct{ dir, loader string }

type scanner struct {
	*Reach
	src     tree.Source
	parsed  *sync.Map
	visited map[visit]bool
	err     error
}

func (s *scanner) fail(err error) {
	if s.err == nil {
		s.err = err
	}
}

// reach records name and the links on the way to it.
func (s *scanner) reach(name string) (real string, f tree.File, exists bool) {
	real, err := tree.Resolve(s.src, name, func(link string) { s.Entries[link], _ = s.src.Stat(link) })
	if err != nil {
		if !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, tree.ErrLinkLoop) {
			s.fail(err)
		}
		return real, f, false
	}
	f, _ = s.src.Stat(real)
	s.Entries[real] = f
	return real, f, true
}

func (s *scanner) read(name string) []byte {
	data, err := s.src.Read(name)
	s.fail(err)
	return text.Decode(data)
}

// kustomization scans dir. If configs is set, dir builds plugin configs, whose paths start at loader.
func (s *scanner) kustomization(dir, loader string, configs bool) {
	key := visit{dir: dir}
	if configs {
		key.loader = loader
	}
	if s.visited[key] {
		return
	}
	s.visited[key] = true
	for _, name := range FileNames {
		if real, f, exists := s.reach(path.Join(dir, name)); exists && !f.Directory {
			refs := s.references(real)
			if configs && refs.builds {
				s.Rewritten = true
				s.opaque(loader)
			}
			s.follow(refs, dir, loader, configs)
		}
	}
}

func (s *scanner) references(file string) references {
	if known, ok := s.parsed.Load(file); ok {
		return known.(references)
	}
	var refs references
	for _, doc := range documents(s.read(file)) {
		refs.fromKustomization(doc)
	}
	if s.err == nil { // every scan has to meet the error
		s.parsed.Store(file, refs)
	}
	return refs
}

func (s *scanner) follow(refs references, dir, loader string, configs bool) {
	if refs.external {
		s.opaque(dir)
	}
	for _, ref := range refs.list {
		if alwaysRemote.MatchString(ref.Path) {
			s.remote(ref.Path)
			continue
		}
		if path.IsAbs(ref.Path) {
			s.absolute(ref, dir)
			continue
		}
		target, f, exists := s.reach(path.Join(dir, ref.Path))
		s.Uses = append(s.Uses, Use{Reference: ref, From: dir, Target: target, Exists: exists})
		if !strings.Contains(ref.Path, "\n") { // an inline patch is no path
			s.passed = append(s.passed, highestDir(dir, ref.Path), path.Dir(target))
		}
		builds := ref.Role.Builds()
		switch {
		case ref.Role == Chart:
			s.chart(ref, dir, target, exists)
		case !exists:
			if builds && remoteUnlessLocal.MatchString(ref.Path) {
				s.remote(ref.Path)
			}
		case builds && f.Directory && remoteUnlessFile.MatchString(ref.Path):
			s.remote(ref.Path)
		case ref.Role == HelmHome:
			s.everything(target)
		case ref.Role == Plugin && f.Directory:
			s.kustomization(target, dir, true)
		case ref.Role == Plugin:
			s.pluginConfigs(target, dir)
		case builds && f.Directory:
			s.kustomization(target, loader, configs)
		case builds && configs:
			s.pluginConfigs(target, loader)
		}
	}
}

// absolute records a reference by absolute path. What it names is left out, since the reference
// would not lead to a copy.
func (s *scanner) absolute(ref Reference, dir string) {
	target, err := tree.Resolve(s.src, path.Clean(ref.Path), nil)
	s.Uses = append(s.Uses, Use{Reference: ref, From: dir, Target: target, Exists: err == nil})
	s.Helm = s.Helm || ref.Role == Chart
}

// highestDir returns the highest directory on the way from dir along a relative path. A copy has to
// hold it, or a path such as ../../repo/base would not find its way back in.
func highestDir(dir, name string) string {
	for name = path.Clean(name) + "/"; strings.HasPrefix(name, "../"); name = name[len("../"):] {
		dir = path.Dir(dir)
	}
	return dir
}

func (s *scanner) pluginConfigs(file, loader string) {
	var refs references
	refs.fromPluginConfigs(s.read(file))
	s.follow(refs, loader, loader, false)
}

func (s *scanner) chart(ref Reference, dir, target string, exists bool) {
	s.Helm = true
	if exists {
		s.everything(target)
	} else if ref.Repo != "" {
		s.remote(ref.Repo)
	}
	if ref.Fallback != "" {
		if older, _, found := s.reach(path.Join(dir, ref.Fallback)); found {
			s.everything(older)
		}
	}
}

func (s *scanner) remote(url string) {
	if !slices.Contains(s.Remotes, url) {
		s.Remotes = append(s.Remotes, url)
	}
}

func (s *scanner) opaque(dir string) {
	s.Opaque = true
	s.everything(dir)
}

// everything records all that lies under name, following links.
func (s *scanner) everything(name string) {
	key := visit{dir: name, loader: "*"}
	if s.visited[key] || !s.Entries[name].Directory {
		return
	}
	s.visited[key] = true
	children, err := s.src.List(name)
	s.fail(err)
	for _, child := range children {
		if child == ".git" {
			continue
		}
		if real, _, exists := s.reach(path.Join(name, child)); exists {
			s.everything(real)
		}
	}
}

// Root returns the deepest directory that holds base and all that the build reaches.
func (r *Reach) Root(base string) string {
	for _, name := range slices.AppendSeq(slices.Clone(r.passed), maps.Keys(r.Entries)) {
		for !tree.Within(base, name) {
			base = path.Dir(base)
		}
	}
	return base
}

// Tree copies what the build reaches, with paths relative to root (see Root). Links stay links, made
// relative so that they lead to the copy.
func (r *Reach) Tree(src tree.Source, root string) (tree.Tree, error) {
	files, parents := tree.Tree{}, map[string]bool{}
	for name := range r.Entries {
		for dir := path.Dir(name); !parents[dir]; dir = path.Dir(dir) {
			parents[dir] = true
		}
	}
	for _, name := range slices.Sorted(maps.Keys(r.Entries)) {
		f := r.Entries[name]
		switch {
		case f.Directory && (parents[name] || name == root):
			continue
		case f.Symlink != "":
			target, err := tree.Resolve(src, name, nil)
			if err != nil || !tree.Within(root, target) { // it leads nowhere, or root would hold its target
				target = name + ".missing"
			}
			f.Symlink = tree.Rel(path.Dir(name), target)
		case !f.Directory:
			var err error
			if f.Data, err = src.Read(name); err != nil {
				return nil, err
			}
		}
		files[tree.Rel(root, name)] = f
	}
	return files, nil
}

// Escape returns a reference by which the build could read outside root, or "". With the load
// restrictor on, kustomize itself refuses such files, but not directories or charts.
func (r *Reach) Escape(root string, restricted bool) string {
	for _, use := range r.Uses {
		if tree.Within(root, use.Target) || strings.Contains(use.Path, "\n") {
			continue
		}
		switch use.Role {
		case Chart, HelmHome:
			return use.Path
		case Resource, Base, Component, Plugin:
			if !restricted || !path.IsAbs(use.Path) {
				return use.Path
			}
		case Patch, Data:
			if !restricted {
				return use.Path
			}
		}
	}
	return ""
}

// Load copies what building the directory dir on disk could read. It returns the files and dir's
// path among them.
func Load(dir string) (files tree.Tree, buildDir string, reach *Reach, err error) {
	real, err := tree.DiskPath(dir)
	if err != nil {
		return nil, "", nil, err
	}
	disk := &tree.Disk{}
	if reach, err = Scan(disk, real); err != nil {
		return nil, "", nil, err
	}
	if !slices.ContainsFunc(FileNames, func(name string) bool { _, ok := reach.Entries[path.Join(real, name)]; return ok }) {
		return nil, "", nil, text.FileError(dir, errors.New("not a directory with a kustomization.yaml"))
	}
	root := reach.Root(real)
	files, err = reach.Tree(disk, root)
	return files, tree.Rel(root, real), reach, err
}
