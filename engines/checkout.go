package engines

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/kustcheck/kustcheck/internal/exec/git"
	"github.com/kustcheck/kustcheck/internal/exec/guest"
	"github.com/kustcheck/kustcheck/internal/exec/install"
	"github.com/kustcheck/kustcheck/internal/exec/proc"
)

func (o Opener) openCheckout(ctx context.Context, name, dir string) (Engine, error) {
	checkout, err := install.FindCheckout(dir)
	if err != nil {
		return nil, err
	}
	o.logf("%s: building the checkout", dir)
	engine, err := o.build(ctx, name, checkout)
	if err != nil {
		return nil, fmt.Errorf("%s: the checkout does not build: %w", dir, err)
	}
	return engine, nil
}

// OpenMergeBase opens the source checkout that spec names as it was at the merge base of its HEAD and ref.
// The engine is named after that commit. The checkout's files and its git index stay as they are.
func (o Opener) OpenMergeBase(ctx context.Context, spec, ref string) (_ Engine, err error) {
	_, dir := splitAlias(spec)
	current, err := install.FindCheckout(dir)
	if err != nil {
		return nil, err
	}
	repository, err := git.Open(ctx, current.Main)
	if err != nil {
		return nil, err
	}
	commit, err := repository.MergeBase(ctx, ref)
	if err != nil {
		return nil, err
	}
	sources, err := proc.TempDir()
	if err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			os.RemoveAll(sources)
		}
	}()
	o.logf("%s: building commit %.12s, its merge base with %s", dir, commit, ref)
	if err := repository.Export(ctx, commit, sources); err != nil {
		return nil, err
	}
	base, err := install.FindCheckout(filepath.Join(sources, repository.Prefix))
	if err != nil {
		return nil, fmt.Errorf("%s: the merge base %.12s has no kustomize module at %sgo.mod", repository.Root, commit, repository.Prefix)
	}
	base.Key = "the merge base of " + current.Key
	engine, err := o.build(ctx, fmt.Sprintf("merge-base@%.12s", commit), base, sources)
	if err != nil {
		return nil, fmt.Errorf("%s: the merge base %.12s does not build: %w", dir, commit, err)
	}
	return engine, nil
}

// Checkouts returns the names of the engines among specs that Open takes for kustomize source checkouts.
func Checkouts(specs ...string) (names []string) {
	for _, spec := range specs {
		name, dir := splitAlias(spec)
		_, err := install.FindCheckout(dir)
		if err == nil && spec != "" && Describe(spec).KustomizeVersion == "" {
			names = append(names, name)
		}
	}
	return names
}

// build compiles a checkout with workers if they are wanted and can be had, and otherwise without. Closing the
// engine removes the temporary directories.
func (o Opener) build(ctx context.Context, name string, checkout install.Checkout, temporary ...string) (Engine, error) {
	checkout.Stamp = o.Stamp
	var noWorker error
	if o.Workers {
		b, err := compileWithWorker(ctx, name, checkout)
		noWorker = err
		if err == nil {
			b.temporary = append(b.temporary, temporary...)
			return newCheckoutWorkers(b)
		}
	}
	b, err := compile(ctx, name, checkout)
	if err != nil {
		return nil, err
	}
	if noWorker != nil {
		o.logNoWorker(name, noWorker)
	}
	b.temporary = append(b.temporary, temporary...)
	return b, nil
}

func compileWithWorker(ctx context.Context, name string, checkout install.Checkout) (*binary, error) {
	main, err := os.ReadFile(filepath.Join(checkout.Main, "main.go"))
	if err != nil {
		return nil, err
	}
	checkout.Overlay = guest.CheckoutWorker(main)
	return compile(ctx, name, checkout)
}

func compile(ctx context.Context, name string, checkout install.Checkout) (*binary, error) {
	dir, err := proc.TempDir()
	if err != nil {
		return nil, err
	}
	var b *binary
	path, err := checkout.Build(ctx, dir)
	if err == nil {
		b, err = identify(ctx, name, path)
	}
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(dir))
	}
	b.checkout, b.temporary = &checkout, []string{dir}
	if checkout.Stamp != "" { // it says nothing of which features the sources have
		b.info.KustomizeVersion = ""
	}
	return b, nil
}
