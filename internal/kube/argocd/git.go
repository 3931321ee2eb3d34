package argocd

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/kustcheck/kustcheck/internal/files/text"
)

type gitGenerator struct {
	RepoURL, Revision, PathParamPrefix string
	Directories, Files                 []pattern
}

type pattern struct {
	Path    string
	Exclude bool
}

// chosen returns the names that a pattern includes, and none excludes.
func chosen(names []string, patterns []pattern, match func(pattern, name string) bool) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		by := func(exclude bool) bool {
			return slices.ContainsFunc(patterns, func(p pattern) bool { return p.Exclude == exclude && match(p.Path, name) })
		}
		return !by(false) || by(true)
	})
}

// directories lists those that hold some file, at any depth, and are not hidden.
func directories(files []string) []string {
	dirs := map[string]bool{}
	for _, name := range files {
		for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
			if !strings.Contains("/"+dir, "/.") {
				dirs[dir] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(dirs))
}

func matchesDirectory(pattern, dir string) bool {
	matched, _ := path.Match(pattern, dir) // Argo CD passes over a malformed pattern
	return matched
}

// matchesFile reads a pattern as `git ls-files` does.
func matchesFile(pattern, name string) bool {
	pattern = path.Clean(pattern)
	return matches(pattern, name) || strings.HasPrefix(name, pattern+"/")
}

func (x expansion) git(g gitGenerator, values any, outer parameters) (sets []parameters, err error) {
	var names []string
	switch {
	case len(g.Directories) > 0:
		names = chosen(directories(x.Repository.Files()), g.Directories, matchesDirectory)
	case len(g.Files) > 0:
		names = chosen(x.Repository.Files(), g.Files, matchesFile)
	default:
		return nil, errors.New("a git generator needs directories or files")
	}
	if reason := x.Repository.Foreign(g.RepoURL, g.Revision, len(names) > 0); reason != "" {
		return nil, Beyond{Reason: "its git generator " + reason}
	}
	for _, name := range names {
		dir, file, found := name, "", []parameters{nil}
		if len(g.Directories) == 0 {
			dir, file = path.Dir(name), path.Base(name)
			if found, err = x.readParameters(name); err != nil {
				return nil, err
			}
		}
		for _, content := range found {
			p := parameters{}
			maps.Copy(p, content)
			x.addPath(p, g.PathParamPrefix, dir, file)
			if err := x.addValues(p, values, outer); err != nil {
				return nil, err
			}
			sets = append(sets, p)
		}
	}
	return sets, nil
}

// readParameters reads a file that holds one mapping, or a list of them.
func (x expansion) readParameters(name string) (sets []parameters, err error) {
	data, err := x.Repository.Read(name)
	if err != nil {
		return nil, err
	}
	data = text.Decode(data)
	sets = make([]parameters, 1)
	if err := yaml.Unmarshal(data, &sets[0]); err != nil && yaml.Unmarshal(data, &sets) != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	for i := range sets {
		if !x.GoTemplate {
			sets[i] = flatten(sets[i])
		}
	}
	return sets, nil
}

func (x expansion) addPath(p parameters, prefix, dir, file string) {
	fields := parameters{"basename": path.Base(dir), "basenameNormalized": normalize(path.Base(dir))}
	if file != "" {
		fields["filename"], fields["filenameNormalized"] = file, normalize(file)
	}
	var segments []any
	for segment := range strings.SplitSeq(dir, "/") {
		segments = append(segments, segment)
	}
	if x.GoTemplate {
		fields["path"], fields["segments"] = dir, segments
		if prefix == "" {
			p["path"] = fields
		} else {
			p[prefix] = parameters{"path": fields}
		}
		return
	}
	name := strings.TrimPrefix(prefix+".path", ".")
	p[name] = dir
	for key, value := range fields {
		p[name+"."+key] = value
	}
	for i, segment := range segments {
		p[fmt.Sprintf("%s[%d]", name, i)] = segment
	}
}

func (x expansion) addValues(p parameters, values any, outer parameters) error {
	if values == nil {
		return nil
	}
	known := parameters{}
	maps.Copy(known, outer)
	maps.Copy(known, p)
	filled, err := x.fill(values, known)
	added := parameters{"values": filled}
	if !x.GoTemplate {
		added = flatten(added)
	}
	maps.Copy(p, added)
	return err
}
