package cases

import (
	"errors"
	"path"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// CheckLive says what is wrong with a case that has a Target, or returns nil. Parse has done so for a case from a file.
func (c *Case) CheckLive() error {
	c.Input = c.WithDefaults()
	if fault := c.validateLive(); fault != nil {
		return errors.New(fault.cause)
	}
	return nil
}

// validateLive asks for no basis, since a team's own wishes are reason enough.
func (c *Case) validateLive() *fault {
	var f faults
	f.when(strings.TrimSpace(c.Title) == "", "title", "the test needs a title")
	f.when(c.Target == "", "target", "the test needs a target: the path of a directory or a deployment")
	f.when(path.IsAbs(c.Target) || !doublestar.ValidatePattern(c.Target), "target", "target: %q is not a relative path or pattern", c.Target)
	f.when(len(c.Files) > 0 || c.Dir != "." || c.Operation != Build || len(c.Options.Names()) > 0 || c.Twin != nil, "target",
		"a case with a target has no file but want.yaml, and no dir, operation, options or twin: the repository's settings count")
	f.when(c.Expect.Refusal, "expect.refusal", "a case with a target has no twin, so it has to say which error it expects")
	c.validateExpectation(&f)
	return f.first
}
