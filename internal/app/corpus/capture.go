package corpus

import (
	"context"
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/app/job"
	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/kube/kustomization"
	"github.com/kustcheck/kustcheck/internal/kube/secrets"
	"github.com/kustcheck/kustcheck/internal/triage/change"
	"github.com/kustcheck/kustcheck/internal/triage/pin"
)

// Capture is the work of `case capture`: it turns a directory into a case.
type Capture struct {
	Draft
	Dir string
	// WantFile holds the expected output. With neither that nor an expected error in the Header, the
	// case pins what Engine does.
	WantFile, Engine string
	IncludeSecrets   bool
}

// Run writes the case.
func (c Capture) Run(ctx context.Context, console *job.Console) (job.Result, error) {
	var err error
	switch {
	case c.ID != "" && c.File != "":
		err = errors.New("give an ID or --output, not both")
	case c.ID != "":
		err = c.place()
	}
	if err == nil {
		err = c.readInput()
	}
	switch {
	case err != nil:
	case c.WantFile != "":
		err = c.readWant()
	case c.Header.Expect.Error == "":
		err = c.pin(ctx, console)
	}
	if err != nil {
		return job.Result{}, err
	}
	return c.write()
}

func (c *Capture) readInput() error {
	files, buildDir, reach, err := kustomization.Load(c.Dir)
	if err != nil {
		return err
	}
	if len(reach.Remotes) > 0 {
		return fmt.Errorf("%s fetches %s, and a case holds all of its input; `kustomize localize` makes a local copy", c.Dir, reach.Remotes[0])
	}
	// A file outside its kustomization's directory was copied, but would not be found by an absolute path.
	for _, use := range reach.Uses {
		if use.Exists && path.IsAbs(use.Path) {
			return fmt.Errorf("%s names %s by an absolute path, which a case cannot hold", use.From, use.Path)
		}
	}
	if holders := strings.Join(secrets.Holders(files), ", "); holders != "" && !c.IncludeSecrets {
		//nolint:staticcheck // Secret is a kind, so it keeps its capital
		return fmt.Errorf("Secret values in %s: replace them with dummies and pass --include-secrets", holders)
	}
	c.Header.Dir, c.Header.Files = buildDir, files
	if reach.Helm {
		c.Header.Options.Helm, c.Header.Options.HelmMajor = true, 3
	}
	return nil
}

func (c *Capture) readWant() error {
	want, err := text.ReadFile(c.WantFile)
	c.Header.Want = append([]byte{}, text.LF(text.Decode(want))...)
	return err
}

// pin makes the case expect what the engine does.
func (c *Capture) pin(ctx context.Context, console *job.Console) error {
	harness := job.Execution{NoCache: true}.Start(console)
	defer harness.Close()
	list, err := harness.Open(ctx, c.Engine)
	if err != nil {
		return err
	}
	outcome, err := harness.Execute(ctx, list[0], c.Header.Input)
	switch {
	case err != nil:
		return err
	case outcome.Skipped != "" || outcome.Status == engines.Unsupported:
		return fmt.Errorf("%s cannot build it: %s", c.Engine, outcome.Skipped+outcome.Error)
	case change.Ending(outcome.Response).Died():
		console.Logf("%s: %s: %s", c.Engine, outcome.Status, outcome.Error)
	case c.Header.Basis != cases.Observed:
		return fmt.Errorf("a %s case takes its expectation from its source, not from an engine: give --want or --error", c.Header.Basis)
	case outcome.Status == engines.Failed:
		console.Logf("the case pins the error that %s gives; if the build should work, give --want instead", c.Engine)
	}
	pin.Expect(&c.Header, outcome.Response)
	return nil
}
