package kustomization

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/kustcheck/kustcheck/internal/files/inputs"
	"github.com/kustcheck/kustcheck/internal/files/tree"
)

// This file takes directories whole, for builds that may read files which nothing names.

// everything records all that lies under dir. Most of that has nothing to do with the build, so what
// cannot be copied is Omitted.
func (s *scanner) everything(dir string) {
	s.under(visit{dir: dir, loader: "*"}, func(name string, fault error) bool {
		s.Omitted[name] = fault
		return true
	})
}

// wholeChart records all of a chart. Helm reads every file but those that the chart's .helmignore names.
func (s *scanner) wholeChart(dir string) {
	s.under(visit{dir: dir, loader: "*", chart: dir}, func(name string, _ error) bool {
		rules, _ := s.src.Read(path.Join(dir, ".helmignore")) // without one, nothing is ignored
		return tree.Within(dir, name) && helmIgnores(string(rules), tree.Rel(dir, name))
	})
}

// under records all under a directory, following links. It asks omit about what cannot be copied.
func (s *scanner) under(v visit, omit func(name string, fault error) bool) {
	if s.visited[v] || !s.Entries[v.dir].Directory {
		return
	}
	s.visited[v] = true
	children, err := s.src.List(v.dir)
	s.fail(err)
	for _, child := range children {
		name := path.Join(v.dir, child)
		if child == ".git" || inputs.IsLastReport(tree.HostPath(name)) {
			continue
		}
		if fault := s.uncopyable(name); fault != nil && omit(name, fault) {
			continue
		}
		real, _, exists := s.reach(name)
		if v.chart != "" && s.Entries[name].Symlink != "" {
			s.ChartLinks = append(s.ChartLinks, name)
		}
		if exists {
			s.under(visit{dir: real, loader: v.loader, chart: v.chart}, omit)
		}
	}
}

// uncopyable says why name cannot be copied: it is too large, unreadable, oddly named, or a device.
func (s *scanner) uncopyable(name string) error {
	if err := tree.CheckPath(path.Base(name)); err != nil {
		return err
	}
	real, err := tree.Resolve(s.src, name, nil)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, tree.ErrLinkLoop) {
		return nil // a broken link is copied as that
	}
	if err != nil {
		return err
	}
	if f, _ := s.src.Stat(real); f.Directory {
		_, err = s.src.List(real)
	} else {
		_, err = s.src.Read(real)
	}
	return err
}

// helmIgnores reports whether the rules of a .helmignore surely cover a relative path in the chart.
// With a negated rule among them, nothing is sure.
func helmIgnores(rules, name string) bool {
	patterns := strings.Split(rules, "\n")
	if slices.ContainsFunc(patterns, func(p string) bool { return strings.HasPrefix(strings.TrimSpace(p), "!") }) {
		return false
	}
	for at := name; at != "."; at = path.Dir(at) {
		for _, line := range patterns {
			pattern, onlyDirectory := strings.CutSuffix(strings.TrimSpace(line), "/")
			subject := path.Base(at)
			if strings.Contains(pattern, "/") {
				subject = at
			}
			matches, _ := path.Match(strings.TrimPrefix(pattern, "/"), subject)
			if matches && !strings.HasPrefix(pattern, "#") && (at != name || !onlyDirectory) {
				return true
			}
		}
	}
	return false
}
