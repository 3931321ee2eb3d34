package ignore

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/gobwas/glob"

	"github.com/kustcheck/kustcheck/internal/kube/manifest"
)

// scope is the resources that a rule covers.
type scope struct {
	// pattern's Group and Kind are globs. An empty Name or Namespace is any.
	pattern     manifest.ID
	group, kind func(string) bool
	// inert says why the scope can never cover anything.
	inert string
}

func newScope(src source) scope {
	s := scope{pattern: manifest.ID{Kind: src.Kind, Name: src.Name, Namespace: src.Namespace}, inert: src.inert}
	if src.Group != nil {
		s.pattern.Group = *src.Group
	}
	switch {
	case src.Kind == "" && src.argo:
		s.inert = cmp.Or(s.inert, `to Argo CD no kind is no resource; write kind: "*"`)
	case src.Kind == "" && src.Group == nil:
		s.pattern.Group, s.pattern.Kind = "*", "*"
	case src.Kind == "":
		s.pattern.Kind = "*"
	}
	compile := func(pattern string) func(string) bool {
		compiled, err := glob.Compile(pattern)
		if err != nil {
			s.inert = fmt.Sprintf("%q is a malformed glob", pattern)
			return nil
		}
		return compiled.Match
	}
	s.group, s.kind = compile(s.pattern.Group), compile(s.pattern.Kind)
	return s
}

// covers also gives a hint if only the group, which is easily forgotten, keeps the resource out.
func (s scope) covers(id manifest.ID) (covered bool, hint string) {
	p := s.pattern
	switch {
	case s.inert != "" || !s.kind(id.Kind) || p.Name != "" && p.Name != id.Name || p.Namespace != "" && p.Namespace != id.Namespace:
		return false, ""
	case s.group(id.Group):
		return true, ""
	case p.Kind == id.Kind, p.Kind == "*" && p.Group == "":
		return false, fmt.Sprintf("the rule's group is %q, and that of %s is %q", p.Group, id.Kind, id.Group)
	}
	return false, ""
}

func (s scope) String() string {
	p := s.pattern
	if p.Group == "*" && p.Kind == "*" {
		p.Group, p.Kind = "", ""
	}
	if p.Namespace != "" {
		p.Name = cmp.Or(p.Name, "*")
	}
	if p == (manifest.ID{}) {
		return ""
	}
	return strings.TrimSpace(p.String())
}
