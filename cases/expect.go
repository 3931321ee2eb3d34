package cases

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/theory/jsonpath"
	"go.yaml.in/yaml/v3"

	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/kube/manifest"
)

// Expect says what is right, in place of a want.yaml or in addition to it.
type Expect struct {
	// Error is a regular expression: the operation must fail, with a message that matches.
	Error string `yaml:"error,omitempty" json:"error,omitempty"`
	// Refusal requires an ordinary error, in any words. The case needs a Twin.
	Refusal bool `yaml:"refusal,omitempty" json:"refusal,omitempty"`
	// NoCrash accepts any output and any ordinary error.
	NoCrash bool        `yaml:"noCrash,omitempty" json:"noCrash,omitempty"`
	Assert  []Assertion `yaml:"assert,omitempty" json:"assert,omitempty"`
	// Text is a regular expression for the output as printed, for cases about formatting.
	Text string `yaml:"text,omitempty" json:"text,omitempty"`
	// Order also requires the documents to come in the order of want.yaml.
	Order bool `yaml:"order,omitempty" json:"order,omitempty"`
	// Warning is a regular expression for what a successful operation writes to stderr.
	Warning    string `yaml:"warning,omitempty" json:"warning,omitempty"`
	NoWarnings bool   `yaml:"noWarnings,omitempty" json:"noWarnings,omitempty"`
	// Same says whether a Diff finds its two sides equal. For Set and Commands, true means that no file changes.
	Same *bool `yaml:"same,omitempty" json:"same,omitempty"`
}

// WantsError reports whether only an ordinary error meets the expectation.
func (e Expect) WantsError() bool { return e.Error != "" || e.Refusal }

// AcceptsError reports whether an ordinary error can meet the expectation.
func (e Expect) AcceptsError() bool { return e.WantsError() || e.NoCrash }

// Assertion is a claim about the values that an RFC 9535 JSONPath selects. The path's root is the
// list of output documents. Exactly one of the other fields is set.
type Assertion struct {
	Path string `yaml:"path"`
	// Equals requires at least one value, and every value to be this one.
	Equals yaml.Node `yaml:"equals,omitempty"`
	// EqualsPath is a second JSONPath. Each has to select at least one value, and all values have to be equal.
	EqualsPath string `yaml:"equalsPath,omitempty"`
	// Values is the list of all selected values, in order.
	Values yaml.Node `yaml:"values,omitempty"`
	// Matches requires at least one value, and every value to be a string that matches.
	Matches string `yaml:"matches,omitempty"`
	Count   *int   `yaml:"count,omitempty"`
	Absent  bool   `yaml:"absent,omitempty"`
}

// String words the claim.
func (a Assertion) String() string {
	inline := func(node yaml.Node) string {
		v, _ := manifest.FromNode(&node)
		return manifest.Inline(v)
	}
	switch {
	case !a.Equals.IsZero():
		return a.Path + " equals " + inline(a.Equals)
	case a.EqualsPath != "":
		return a.Path + " equals the value at " + a.EqualsPath
	case !a.Values.IsZero():
		return a.Path + " selects " + inline(a.Values)
	case a.Count != nil:
		return fmt.Sprintf("%s selects %s", a.Path, text.Count(*a.Count, "value"))
	case a.Absent:
		return a.Path + " is absent"
	}
	return a.Path + " matches /" + a.Matches + "/"
}

// MarshalJSON writes the claim in words, which leaves the YAML's positions and style out of a digest.
func (a Assertion) MarshalJSON() ([]byte, error) { return json.Marshal(a.String()) }

func (a Assertion) validate() error {
	if count(!a.Equals.IsZero(), a.EqualsPath != "", !a.Values.IsZero(), a.Matches != "", a.Count != nil, a.Absent) != 1 {
		return errors.New("give exactly one of equals, equalsPath, values, matches, count and absent")
	}
	if !a.Values.IsZero() && a.Values.Kind != yaml.SequenceNode {
		return errors.New("values must be a list")
	}
	if a.EqualsPath != "" && a.EqualsPath == a.Path {
		return errors.New("equalsPath is the same as path, so the claim could not fail")
	}
	_, pathErr := jsonpath.Parse(a.Path)
	_, otherPathErr := jsonpath.Parse(cmp.Or(a.EqualsPath, "$"))
	_, matchesErr := regexp.Compile(a.Matches)
	_, equalsErr := manifest.FromNode(&a.Equals)
	_, valuesErr := manifest.FromNode(&a.Values)
	return errors.Join(pathErr, otherPathErr, matchesErr, equalsErr, valuesErr)
}

// count is how many of the conditions hold.
func count(conditions ...bool) (n int) {
	for _, holds := range conditions {
		if holds {
			n++
		}
	}
	return n
}

// Check returns an error that says what was found, unless the claim holds for the parsed documents.
func (a Assertion) Check(documents []any) error {
	if err := a.validate(); err != nil {
		return err
	}
	found := []any(jsonpath.MustParse(a.Path).Select(documents))
	every := func(holds func(any) bool) bool {
		return len(found) > 0 && !slices.ContainsFunc(found, func(v any) bool { return !holds(v) })
	}
	var holds bool
	var other []any
	switch {
	case !a.Equals.IsZero():
		want, _ := manifest.FromNode(&a.Equals)
		holds = every(func(v any) bool { return manifest.Equal(v, want) })
	case a.EqualsPath != "":
		other = jsonpath.MustParse(a.EqualsPath).Select(documents)
		holds = len(other) > 0 && every(func(v any) bool {
			return !slices.ContainsFunc(other, func(o any) bool { return !manifest.Equal(v, o) })
		})
	case !a.Values.IsZero():
		want, _ := manifest.FromNode(&a.Values)
		holds = manifest.Equal(want, found)
	case a.Count != nil:
		holds = len(found) == *a.Count
	case a.Absent:
		holds = len(found) == 0
	default:
		pattern := regexp.MustCompile(a.Matches)
		holds = every(func(v any) bool {
			s, ok := v.(string)
			return ok && pattern.MatchString(s)
		})
	}
	if holds {
		return nil
	}
	actual := spellValues(found)
	if a.EqualsPath != "" {
		actual += ", against " + spellValues(other)
	}
	return fmt.Errorf("expected: %s\n   found: %s", a, actual)
}

func spellValues(values []any) string {
	if len(values) == 0 {
		return "nothing"
	}
	return text.Head(strings.TrimSuffix(strings.TrimPrefix(manifest.Inline(values), "["), "]"), 600)
}

// Expectation words what the case expects, a claim a line.
func (c *Case) Expectation() []string {
	var claims []string
	claim := func(applies bool, words string) {
		if applies {
			claims = append(claims, words)
		}
	}
	e := c.Expect
	claim(e.Error != "", "fails with an error that matches /"+e.Error+"/")
	claim(e.Refusal, "fails with an ordinary error, in any words, and its twin succeeds")
	claim(e.NoCrash && c.Twin == nil, "ends with output or an ordinary error")
	claim(e.NoCrash && c.Twin != nil, "ends with output, or with an ordinary error while its twin succeeds")
	claim(c.Want != nil, "the output equals want.yaml")
	claim(e.Order, "the documents come in the order of want.yaml")
	claim(len(c.WantFiles) > 0 && c.Operation == Commands, "the files under want/ result, comments and order included, and no other changes")
	claim(len(c.WantFiles) > 0 && c.Operation != Commands, "the files under want/ replace the originals, and no other file changes")
	if e.Same != nil {
		claim(c.Operation.ChangesFiles(), "no file changes")
		claim(!c.Operation.ChangesFiles() && *e.Same, "no difference remains")
		claim(!c.Operation.ChangesFiles() && !*e.Same, "a difference remains")
	}
	for _, assertion := range e.Assert {
		claim(true, assertion.String())
	}
	claim(e.Text != "", "the printed output matches /"+e.Text+"/")
	claim(e.Warning != "", "a warning matches /"+e.Warning+"/")
	claim(e.NoWarnings, "there is no warning")
	return claims
}
