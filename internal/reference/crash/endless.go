package crash

import (
	"fmt"
	"slices"
	"strings"

	"github.com/go-openapi/jsonpointer"
	"go.yaml.in/yaml/v3"

	"github.com/kustcheck/kustcheck/internal/kube/yamlnode"
)

const (
	// endlessDepth is twenty calls for each of the 10,000 levels that YAML and JSON may be nested.
	endlessDepth = 200_000
	// endlessValues is more values than fit into the 8 GiB of `kustcheck build`, at 150 bytes each.
	endlessValues = 60_000_000
	// manyValues is enough for aliases to be the reason that a build ran out of memory.
	manyValues = 500_000
)

// endlessRule recognises, long before a limit would, one way in which kustomize does not end. A build
// that is only slow must never meet one. A recursion that no rule knows is ended at endlessDepth.
type endlessRule struct {
	function string
	// repeats, if set, is more calls of the function by itself than a finite build makes.
	repeats int
	message string
	// check, if set, finds the cause in the files, once as many samples in a row have been in the function.
	check   check
	samples int
}

// check returns the part of a file that is at fault, and why, or nil.
type check func(file *part) (*part, string)

var endlessRules = []endlessRule{
	// The element that it appends is the same each time, so if one does not match, none will.
	{function: "yaml.(*PathMatcher).doSeq", repeats: 3, message: "the list element that it creates does not match the path that asks for it"},
	// Each call is one more type in a chain of references.
	{function: "accumulator.loadCrdIntoConfig", repeats: 5000, message: "the type refers to itself"},
	{function: "yaml.deAnchor", check: aliasesBeyond(endlessValues), samples: 3},
	// An ordinary merge passes through these often, and its schema may hold a cycle that it never uses.
	{function: "openapi.(*ResourceSchema).Field", check: referenceCycle, samples: 10},
	{function: "openapi.(*ResourceSchema).Elements", check: referenceCycle, samples: 10},
}

// shows reports whether a stack is one that the rule is about.
func (r endlessRule) shows(trace string, stack []frame) bool {
	longest, run := 0, 0
	for _, f := range stack {
		run++
		if f.name() != r.function {
			run = 0
		}
		longest = max(longest, run)
	}
	const partOfBothEnds = 10
	if longest > partOfBothEnds {
		longest += hiddenDepth(trace)
	}
	return longest >= max(r.repeats, 1)
}

// provesEndless makes d the death of a build that cannot end, if the samples show that it is one.
func (s *sampler) provesEndless(d *Death, shown map[string][]byte) bool {
	tooDeep := hiddenDepth(d.Trace) > endlessDepth
	stack := frames(d.Trace)
	for _, rule := range endlessRules {
		if !rule.shows(d.Trace, stack) {
			s.streaks[rule.function] = 0
			continue
		}
		if rule.check == nil {
			d.Kind, d.Message = NeverEnds, rule.message
			return true
		}
		s.streaks[rule.function]++
		if s.streaks[rule.function] < rule.samples && !tooDeep || s.cleared[rule.function] {
			continue
		}
		s.cleared[rule.function] = true
		d.Place, d.Message = inFiles(d.Read, shown, rule.check)
		if d.Place != nil {
			d.Kind = NeverEnds
			return true
		}
	}
	if tooDeep {
		d.Kind, d.Message = NeverEnds, "it calls itself until its stack overflows"
	}
	return tooDeep
}

// inFiles returns the first fault that a check finds, starting with the file that was read last.
func inFiles(read []string, shown map[string][]byte, find check) (*Place, string) {
	for _, name := range slices.Backward(read) {
		if fault, why := find(parseFile(name, contentOf(name, shown))); fault != nil {
			return &fault.Place, why
		}
	}
	return nil, ""
}

// aliasesBeyond finds an alias inside its own anchor, or the one with which a file expands beyond a number of values.
func aliasesBeyond(limit int) check {
	return func(file *part) (*part, string) {
		// sizes holds each anchor that has ended, with the values that it expands to.
		sizes := map[*yaml.Node]int{}
		total := 0
		var visit func(p *part) (*part, string)
		visit = func(p *part) (*part, string) {
			before := total
			if p.key != nil {
				sizes[p.key] = 1
			}
			for _, n := range []*yaml.Node{p.key, p.node} {
				if n == nil || n.Kind != yaml.AliasNode {
					continue
				}
				size, ended := sizes[n.Alias]
				total += size
				switch {
				case !ended && p.isWithin(n.Alias):
					return p, "the alias lies inside its own anchor"
				case total > limit && size > 1:
					return p, fmt.Sprintf("with this alias the file expands to more than %d values", limit)
				}
			}
			total++
			for _, child := range p.children {
				if fault, why := visit(child); fault != nil {
					return fault, why
				}
			}
			if p.node != nil && p.node.Anchor != "" {
				sizes[p.node] = total - before
			}
			return nil, ""
		}
		return visit(file)
	}
}

// referenceCycle finds a $ref of a schema that leads only to other references, and back to itself.
func referenceCycle(file *part) (*part, string) {
	for _, doc := range file.children {
		for p := range doc.all() {
			if p.key == nil || p.key.Value != "$ref" {
				continue
			}
			seen := map[*yaml.Node]bool{}
			for at := p.parent.node; at != nil && !seen[at]; {
				seen[at] = true
				at = referredTo(doc.node, yamlnode.Text(at, "$ref"))
				if at == p.parent.node {
					return p, "the reference leads back to itself"
				}
			}
		}
	}
	return nil, ""
}

func referredTo(schema *yaml.Node, reference string) *yaml.Node {
	fragment, local := strings.CutPrefix(reference, "#")
	pointer, err := jsonpointer.New(fragment)
	if !local || err != nil {
		return nil
	}
	return yamlnode.Get(schema, pointer.DecodedTokens()...)
}
