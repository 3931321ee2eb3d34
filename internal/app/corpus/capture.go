package corpus

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"strings"
	"time"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/app/job"
	"github.com/kustcheck/kustcheck/internal/app/repo"
	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/kube/kustomization"
	"github.com/kustcheck/kustcheck/internal/kube/remotes"
	"github.com/kustcheck/kustcheck/internal/kube/secrets"
	"github.com/kustcheck/kustcheck/internal/triage/change"
	"github.com/kustcheck/kustcheck/internal/triage/pin"
	"github.com/kustcheck/kustcheck/runner"
)

// Capture is the work of `case capture`: it turns a directory into a case.
type Capture struct {
	Draft
	Dir string
	// WantFile holds the expected output. With neither that nor an expected error in the Header, the
	// case pins what Engine does.
	WantFile, Engine string
	IncludeSecrets   bool
	// Helm says whether charts are inflated. If it is nil, they are if the directory has any.
	Helm *bool
	// Timeout is the time after which the build counts as a hang.
	Timeout time.Duration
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
		err = c.readInput(console)
	}
	if err == nil && c.WantFile != "" {
		err = c.readWant(console)
	}
	if err == nil {
		err = c.try(ctx, console)
	}
	if err != nil {
		return job.Result{}, err
	}
	return c.write()
}

func (c *Capture) readInput(console *job.Console) error {
	pins, err := repo.PinsOf(c.Dir)
	if err != nil {
		return err
	}
	files, buildDir, reach, err := kustomization.Load(c.Dir, pins)
	if err != nil {
		return err
	}
	if len(reach.Remotes) > 0 {
		const refusal = "%s fetches %s, and a case holds all of its input; `kustomize localize` makes a local copy"
		return fmt.Errorf(refusal, c.Dir, remotes.Shown(reach.Remotes[0]))
	}
	// A file outside its kustomization's directory was copied, but would not be found by an absolute path.
	for _, use := range reach.Uses {
		if use.Exists && path.IsAbs(use.Path) {
			return fmt.Errorf("%s names %s by an absolute path, which a case cannot hold", use.From, use.Path)
		}
	}
	if err := c.refuseSecrets(secrets.Holders(files)...); err != nil {
		return err
	}
	c.Header.Dir, c.Header.Files = buildDir, files
	if c.Helm == nil && reach.Helm {
		console.Logf("%s has a chart, so the case turns helm on; --enable-helm=false leaves it off", c.Dir)
		c.Helm = new(true)
	}
	if c.Helm != nil && *c.Helm {
		c.Header.Options.Helm, c.Header.Options.HelmMajor = true, 3
	}
	return nil
}

func (c *Capture) refuseSecrets(holders ...string) error {
	if len(holders) == 0 || c.IncludeSecrets {
		return nil
	}
	//nolint:staticcheck // Secret is a kind, so it keeps its capital
	return fmt.Errorf("Secret values in %s: replace them with dummies and pass --include-secrets", strings.Join(holders, ", "))
}

// refuseRendered finds the Secrets that no file of the input shows, such as a chart's.
func (c *Capture) refuseRendered(name string, rendering []byte) error {
	return c.refuseSecrets(secrets.Holders(cases.Tree{name: {Data: rendering}})...)
}

func (c *Capture) readWant(console *job.Console) error {
	_, want, err := console.Read(c.WantFile)
	if err != nil {
		return err
	}
	c.Header.Want = append([]byte{}, text.LF(text.Decode(want))...)
	return c.refuseRendered(c.WantFile, c.Header.Want)
}

// try builds the input, pins what the engine does unless something is expected, and holds the engine to the case.
func (c *Capture) try(ctx context.Context, console *job.Console) error {
	harness := job.Execution{NoCache: true, Timeout: cmp.Or(c.Timeout, repo.DefaultTimeout)}.Start(console)
	defer harness.Close()
	list, err := harness.OpenToBuild(ctx, c.Engine)
	if err != nil {
		return err
	}
	c.Header.Options.LoadRestrictor = RestrictorFor(c.Header.Input, list)
	started := time.Now()
	outcome, err := harness.Execute(ctx, list[0], c.Header.Input)
	if err == nil {
		err = c.refuseRendered("what "+c.Dir+" renders", []byte(outcome.Output))
	}
	if err != nil {
		return err
	}
	died := change.Ending(outcome.Response).Died()
	if !died && time.Since(started) > runner.DefaultTimeout/2 {
		c.Header.Timeout = slowCase
	}
	pins := c.WantFile == "" && c.Header.Expect.Error == ""
	unrun := outcome.Skipped != "" || outcome.Status == engines.Unsupported
	switch {
	case unrun && pins:
		return fmt.Errorf("%s cannot build it: %s", c.Engine, outcome.Skipped+outcome.Error)
	case unrun:
		console.Logf("warning: the case was not tried, since %s cannot build it: %s", c.Engine, outcome.Skipped+outcome.Error)
		return nil
	case !pins:
	case died:
		console.Logf("%s: %s: %s", c.Engine, outcome.Status, outcome.Error)
		pin.Expect(&c.Header, outcome.Response)
		return nil
	case c.Header.Basis != cases.Observed:
		return fmt.Errorf("a %s case takes its expectation from its source, not from an engine: give --want or --error", c.Header.Basis)
	case outcome.Status == engines.Failed:
		console.Logf("the case pins the error that %s gives; if the build should work, give --want, --basis and --source instead", c.Engine)
	}
	if pins {
		pin.Expect(&c.Header, outcome.Response)
	}
	harness.Timeout = 0 // the case's own
	return c.verify(ctx, console, harness, list[0])
}

// slowCase is the longest time limit that a case may have.
const slowCase = time.Minute

// verify runs the case as it will be read back. Only a case with a source may fail: it reports a fault.
func (c *Capture) verify(ctx context.Context, console *job.Console, harness *job.Harness, engine engines.Engine) error {
	_, written, err := c.format()
	if err != nil {
		return err
	}
	result, err := harness.RunCase(ctx, written, engine)
	switch {
	case err != nil || result.Verdict == runner.Pass:
		return err
	case c.Header.Basis != cases.Observed:
		console.Logf("the case does not pass on %s: %s", c.Engine, text.Head(result.Reason, 300))
		return nil
	case c.WantFile == "" && c.Header.Expect.Error == "":
		return fmt.Errorf("%s does not do the same twice, so there is nothing to pin\n%s", c.Engine, result.Reason)
	}
	return fmt.Errorf("an observed case has to pass on %s; if the engine is at fault, give --basis and --source\n%s", c.Engine, result.Reason)
}
