package fuzzing

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path"
	"strconv"
	"strings"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/fuzz"
	"github.com/kustcheck/kustcheck/internal/app/job"
	"github.com/kustcheck/kustcheck/internal/app/repo"
	"github.com/kustcheck/kustcheck/internal/files/tree"
	"github.com/kustcheck/kustcheck/internal/kube/secrets"
	"github.com/kustcheck/kustcheck/internal/triage/reduce"
	"github.com/kustcheck/kustcheck/runner"
)

// ownBuild is a directory of the user's repository, with its Secrets still in it.
type ownBuild struct {
	path  string
	input cases.Input
}

func (b ownBuild) asCase() *cases.Case {
	return &cases.Case{ID: path.Join("repo", b.path), Input: b.input}
}

func (j *Job) skipOwn(dir, reason string) {
	j.warnings = append(j.warnings, fmt.Sprintf("%s is no seed: %s", path.Join(j.FromRepo, dir), reason))
}

func (j *Job) readRepo() (builds []ownBuild, err error) {
	if j.FromRepo == "" {
		return nil, nil
	}
	config, err := repo.LoadConfig(j.FromRepo, "")
	if err != nil {
		return nil, err
	}
	r, err := repo.Open(j.FromRepo, config, repo.Options{})
	if err != nil {
		return nil, err
	}
	j.warnings = append(j.warnings, r.Warnings()...)
	for _, target := range r.Targets {
		input, skip := target.Input()
		switch {
		case target.Component && len(target.Consumers) > 0: // it is mutated within those
		case skip != "":
			j.skipOwn(target.Path, skip)
		default:
			builds = append(builds, ownBuild{path: target.Path, input: input.WithDefaults()})
		}
	}
	return builds, nil
}

// addOwn makes seeds of the builds that can do without their Secrets. A value that is a Secret's in any of them is
// taken out of all.
func (j *Job) addOwn(ctx context.Context, console *job.Console, builds []ownBuild) error {
	if j.FromRepo == "" {
		return nil
	}
	r := &runner.Runner{} // with no cache, which would keep what the Secrets render to
	known, usable, err := j.findSecrets(ctx, r, builds)
	if err != nil {
		return err
	}
	console.Secrets.Learn(known)
	for _, b := range usable {
		b.input = reduce.Redacted(b.input)
		b.input.Files = known.Scrub(b.input.Files)
		output, err := j.render(ctx, r, b.input)
		switch {
		case err != nil:
			return err
		case known.Leaks(b.input.Files, output) || !fuzz.CanSeedOwn(b.asCase()):
			j.skipOwn(b.path, "the values of its Secrets cannot all be replaced")
		default:
			j.Config.Own = append(j.Config.Own, b.asCase())
		}
	}
	if len(j.Config.Own) == 0 {
		return errors.New(console.Secrets.Hide(strings.Join(append([]string{"no kustomization can be a seed"}, j.warnings...), "\n")))
	}
	return nil
}

// findSecrets reads the Secrets of all builds, and returns those builds that the fuzzer can use.
func (j *Job) findSecrets(ctx context.Context, r *runner.Runner, builds []ownBuild) (_ *secrets.Known, usable []ownBuild, _ error) {
	files := cases.Tree{}
	var outputs []string
	for i, b := range builds {
		maps.Copy(files, tree.Nested(b.input.Files, strconv.Itoa(i)))
		if !fuzz.CanSeedOwn(b.asCase()) {
			j.skipOwn(b.path, "it has over 256 KiB, or needs plugins, the network or files outside the repository")
			continue
		}
		output, err := j.render(ctx, r, b.input)
		if err != nil {
			return nil, nil, err
		}
		if output == "" && b.input.Options.Helm { // only its rendering tells which of a chart's values are secret
			j.skipOwn(b.path, "it is built with Helm, and no engine renders it")
			continue
		}
		outputs = append(outputs, output)
		usable = append(usable, b)
	}
	return secrets.Find(files, outputs...), usable, nil
}

// render returns all that the engines build from an input, as one stream.
func (j *Job) render(ctx context.Context, r *runner.Runner, input cases.Input) (string, error) {
	var outputs []string
	for _, engine := range j.Config.Engines {
		outcome, err := repo.Builder{Engine: engine, Unrestricted: engine.Info().Unrestricted}.Build(ctx, r, input)
		if err != nil {
			return "", err
		}
		if outcome.Status == engines.OK {
			outputs = append(outputs, outcome.Output)
		}
	}
	return strings.Join(outputs, "---\n"), nil
}
