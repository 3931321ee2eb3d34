package kustomization

import (
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/kustcheck/kustcheck/internal/files/inputs"
	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/files/tree"
	"github.com/kustcheck/kustcheck/internal/kube/remotes"
)

// Scan follows the references of the kustomization in dir. It errs on the side of too much, and
// reports only what it could not read: a broken kustomization is the engine's to report.
func Scan(src tree.Source, dir string) (*Reach, error) { return (&Scanner{Source: src}).Scan(dir) }

// Scanner scans many directories of one Source, and parses each kustomization once. It is safe for
// concurrent use if the Source is.
type Scanner struct {
	Source tree.Source
	// Pins stand in for remote inputs.
	Pins remotes.Pins
	// LeaveOut are the kinds of generator that are taken out of every kustomization.
	LeaveOut []string

	parsed sync.Map // file → references
	copies tree.Disk
}

// Scan is the package's Scan. The Reach also holds all that lies under the directories in whole.
func (sc *Scanner) Scan(dir string, whole ...string) (*Reach, error) {
	return sc.ScanEdited(sc.Source, nil, dir, whole...)
}

// ScanEdited is Scan with other content for some files. src is the Source, or a part of it.
func (sc *Scanner) ScanEdited(src tree.Source, edited map[string][]byte, dir string, whole ...string) (*Reach, error) {
	s := sc.start(src)
	maps.Copy(s.overlay.Files, edited)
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

func (sc *Scanner) start(src tree.Source) *scanner {
	overlay := &tree.Overlay{Source: src, Files: map[string][]byte{}, Mounts: map[string]string{}, Disk: &sc.copies}
	reach := &Reach{Entries: map[string]tree.File{}, Omitted: map[string]error{}, overlay: overlay, localized: map[string]map[string]string{}}
	return &scanner{src: overlay, pins: sc.Pins, leaveOut: sc.LeaveOut, parsed: &sc.parsed, Reach: reach, visited: map[visit]bool{}}
}

// ScanTree is Scan for a directory of a tree, which shows at tree.Mount.
func ScanTree(files tree.Tree, dir string) *Reach {
	reach, _ := Scan(files.Source(), path.Join(tree.Mount, dir)) // a tree is always readable
	return reach
}

// visit is a directory built for its resources or, with loader set, for plugin configs. The loader of
// one that is taken whole is "*", and chart is the chart that it is a part of, if any.
type visit struct{ dir, loader, chart string }

type scanner struct {
	*Reach
	src      tree.Source
	pins     remotes.Pins
	leaveOut []string
	parsed   *sync.Map
	visited  map[visit]bool
	err      error
	// readsRootMark is set only for a tree.
	readsRootMark bool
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
	if !f.Directory { // even a directory that is never built must not have its files replaced by a report
		s.fail(inputs.Check(tree.HostPath(real)))
	}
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
			s.leaveOutGenerators(real, dir)
			s.follow(s.references(real), dir, loader, configs)
			if configs {
				s.followRewrites(real, dir, loader)
			}
		}
	}
}

// followRewrites follows what the kustomization file of dir does to the plugin configs that it builds.
func (s *scanner) followRewrites(file, dir, loader string) {
	r := rewrites{read: func(name string) []byte {
		real, err := tree.Resolve(s.src, path.Join(dir, name), nil)
		if f, reached := s.Entries[real]; err != nil || !reached || f.Directory {
			return nil
		}
		return s.read(real)
	}}
	for _, doc := range documents(s.read(file)) {
		r.fromKustomization(doc)
		s.editsConfigs = s.editsConfigs || editsConfigs(doc)
	}
	s.follow(r.named, loader, loader, false)
	if r.unknown {
		s.Rewritten = true
		s.opaque(loader)
	}
}

func (s *scanner) references(file string) references {
	_, edited := s.overlay.Files[file]
	shared := !edited && !s.IsPinned(file)
	if known, ok := s.parsed.Load(file); ok && shared {
		return known.(references)
	}
	refs := references{file: file}
	for _, doc := range documents(s.read(file)) {
		refs.fromKustomization(doc)
	}
	refs.nodes = nil
	if s.err == nil && shared { // every scan has to meet the error
		s.parsed.Store(file, refs)
	}
	return refs
}

func (s *scanner) follow(refs references, dir, loader string, configs bool) {
	if refs.external {
		s.opaque(dir)
	}
	if refs.seesName {
		s.showName(dir)
	}
	for _, data := range refs.configs {
		s.configs = append(s.configs, configText{data: data, loader: dir})
	}
	if s.readsRootMark {
		refs.list = withRootMarks(refs.list, dir)
	}
	for _, ref := range refs.list {
		if (configs || ref.Role == Plugin) && LooksRemote(ref.Path) {
			s.RemoteConfigs = true
		}
		if s.isRemote(ref, dir) {
			ref.Path = s.localize(ref, refs.file, dir)
		}
		switch {
		case ref.Path == "":
		case path.IsAbs(ref.Path):
			s.absolute(ref, dir)
		default:
			s.followLocal(ref, dir, loader, configs)
		}
	}
}

// isRemote reports whether kustomize would fetch a reference that is no chart.
func (s *scanner) isRemote(ref Reference, dir string) bool {
	if alwaysRemote.MatchString(ref.Path) {
		return true
	}
	if !ref.Role.Builds() || !remoteUnlessLocal.MatchString(ref.Path) {
		return false
	}
	_, f, exists := s.reach(path.Join(dir, ref.Path))
	return !exists || f.Directory && remoteUnlessFile.MatchString(ref.Path)
}

func (s *scanner) followLocal(ref Reference, dir, loader string, configs bool) {
	if ref.Role == Chart && ref.Repo != "" {
		if _, _, vendored := s.reach(path.Join(dir, ref.Path)); !vendored {
			s.pullChart(ref, dir)
		}
	}
	target, f, exists := s.reach(path.Join(dir, ref.Path))
	s.Uses = append(s.Uses, Use{Reference: ref, From: dir, Target: target, Exists: exists})
	s.confine(ref, dir, target)
	if !strings.Contains(ref.Path, "\n") { // an inline patch is no path
		s.passed = append(s.passed, highestDir(dir, ref.Path), path.Dir(target))
	}
	builds := ref.Role.Builds()
	switch {
	case ref.Role == Chart:
		s.chart(ref, dir, target, exists)
	case !exists:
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

// absolute records a reference by absolute path. What it names is left out, since the reference
// would not lead to a copy.
func (s *scanner) absolute(ref Reference, dir string) {
	target, err := tree.Resolve(s.src, path.Clean(ref.Path), nil)
	s.Uses = append(s.Uses, Use{Reference: ref, From: dir, Target: target, Exists: err == nil})
	s.fail(inputs.Check(tree.HostPath(target)))
	s.confine(ref, dir, target)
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
	refs := references{file: file}
	refs.fromPluginConfigs(s.read(file))
	s.follow(refs, loader, loader, false)
}

func (s *scanner) chart(ref Reference, dir, target string, exists bool) {
	s.Helm = true
	if exists {
		s.wholeChart(target)
	}
	if ref.Fallback != "" {
		if older, _, found := s.reach(path.Join(dir, ref.Fallback)); found {
			s.wholeChart(older)
		}
	}
}

func appendNew(list []string, item string) []string {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}

func (s *scanner) opaque(dir string) {
	s.Opaque = true
	s.showName(dir)
	s.everything(dir)
}

// showName keeps the name of dir in a copy. Only Dir could lose it, by becoming the copy's root.
func (s *scanner) showName(dir string) {
	if dir == s.Dir {
		s.SeesOwnName = true
		s.passed = append(s.passed, path.Dir(dir))
	}
}
