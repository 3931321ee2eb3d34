package repo

import (
	"maps"
	"path"
	"strings"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/internal/files/tree"
	"github.com/kustcheck/kustcheck/internal/kube/kustomization"
	"github.com/kustcheck/kustcheck/runner"
)

// Target is a directory with a kustomization.
type Target struct {
	// Path is relative to the repository, with slashes.
	Path      string
	Component bool
	// Uses are the kustomizations that building this one builds too, at any depth. They need not be
	// among the repository's Targets.
	Uses []*Target
	// Consumers are the Targets that use a Component and can be built by themselves.
	Consumers []*Target
	// StandsInFor is the Path of the directory that brought this one into the run; see AddBasesOf.
	StandsInFor string
	// AmongSnapshots says that it lies in a directory of snapshots.
	AmongSnapshots bool

	repo       *Repo
	reach      *kustomization.Reach
	options    cases.Options
	file, skip string
	// flagsOf is the directory on Disk whose build flags it has.
	flagsOf  string
	selected bool
}

// File is the kustomization file as the working directory sees it, or "" if it is not on disk.
func (t *Target) File() string {
	name := path.Join(t.reach.Dir, t.file)
	if t.file == "" || t.repo.source.generated[name] != nil {
		return ""
	}
	return shown(name)
}

// Size is the number of files and directories that a build reads.
func (t *Target) Size() int { return len(t.reach.Entries) }

func (t *Target) root() string { return t.reach.Root(t.repo.root) }

// Input copies what a build of the directory could read, or says why it cannot be built.
func (t *Target) Input() (input cases.Input, skip string) {
	if t.skip != "" {
		return input, t.skip
	}
	root := t.root()
	files, err := t.reach.Tree(t.repo.source, root)
	if err == nil {
		err = files.Check()
	}
	dir := tree.Rel(root, t.reach.Dir)
	if err == nil && dir != "." {
		err = tree.CheckPath(dir)
	}
	if err != nil {
		return input, "cannot be copied: " + err.Error()
	}
	return cases.Input{Dir: dir, Files: files, Options: t.options}, ""
}

// Nameless returns the input with its directory renamed as a sandbox names its own. Some stored
// snapshots were built so. It reports false unless that can change what the Target renders.
func (t *Target) Nameless(input cases.Input) (cases.Input, bool) {
	if !t.reach.SeesOwnName || t.reach.Dir != t.repo.root {
		return input, false
	}
	files := cases.Tree{}
	for name, file := range input.Files {
		inner, inside := strings.CutPrefix(name, input.Dir+"/")
		if !inside {
			return input, false
		}
		files[inner] = file
	}
	input.Dir, input.Files = ".", files
	return input, true
}

// Without returns a Target's input with a Component that it uses emptied.
func (t *Target) Without(input cases.Input, component *Target) cases.Input {
	input.Files = maps.Clone(input.Files)
	file := tree.Rel(t.root(), path.Join(component.reach.Dir, component.file))
	input.Files[file] = cases.File{Data: []byte("kind: Component\nresources: []\n")}
	return input
}

// Localize rewrites the paths in an error of the Target's build to start at the repository.
func (t *Target) Localize(message string) string {
	root := t.root()
	inside := path.Join(runner.RootMark, tree.Rel(root, t.repo.root))
	return strings.NewReplacer(inside+"/", "", runner.RootMark, tree.Rel(t.repo.root, root)).Replace(message)
}
