package suite

import (
	"fmt"

	"github.com/onsi/gomega/types"

	"github.com/kustcheck/kustcheck/internal/kube/manifest"
	"github.com/kustcheck/kustcheck/internal/triage/change"
)

// MatchManifests succeeds if a string or []byte holds the same resources as expected, in any order.
// It overlooks key order and formatting, and nothing else. A failure lists the changes by field path.
func MatchManifests[Text ~string | ~[]byte](expected Text) types.GomegaMatcher {
	return &manifestMatcher{expected: []byte(expected)}
}

type manifestMatcher struct {
	expected []byte
	changes  string
}

func (m *manifestMatcher) Match(actual any) (bool, error) {
	var text []byte
	switch actual := actual.(type) {
	case string:
		text = []byte(actual)
	case []byte:
		text = actual
	default:
		return false, fmt.Errorf("MatchManifests needs a string or []byte, not %T", actual)
	}
	want, err := manifest.Parse("expected", m.expected)
	if err != nil {
		return false, err
	}
	got, err := manifest.Parse("actual", text)
	m.changes = change.Describe(want, got, false)
	return err == nil && m.changes == "", err
}

func (m *manifestMatcher) FailureMessage(any) string {
	return "Expected the manifests to match, but they differ (expected → actual):\n" + m.changes
}

func (m *manifestMatcher) NegatedFailureMessage(any) string {
	return "Expected the manifests to differ, but they match"
}
