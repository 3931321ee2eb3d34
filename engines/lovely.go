package engines

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/internal/exec/guest/stock"
	"github.com/kustcheck/kustcheck/internal/exec/install"
	"github.com/kustcheck/kustcheck/internal/exec/proc"
)

// lovely is the user's argocd-lovely-plugin binary, which runs a kustomize binary in turn.
type lovely struct {
	info      Info
	path      string
	kustomize *binary
}

func (o Opener) openLovely(ctx context.Context, name, path string) (Engine, error) {
	path, err := exec.LookPath(path)
	if err == nil {
		path, err = filepath.Abs(path)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	sum, err := install.FileSHA256(path)
	if err != nil {
		return nil, err
	}
	kustomize, err := o.openLovelysKustomize(ctx)
	if err != nil {
		return nil, err
	}
	return &lovely{path: path, kustomize: kustomize, info: Info{
		Name: name, KustomizeVersion: kustomize.info.KustomizeVersion, Build: describeBuild(buildOf(path)), SHA256: sum, Local: true,
	}}, nil
}

// openLovelysKustomize opens the kustomize in LOVELY_KUSTOMIZE_PATH, or else the linked release.
func (o Opener) openLovelysKustomize(ctx context.Context) (*binary, error) {
	if own := os.Getenv("LOVELY_KUSTOMIZE_PATH"); own != "" {
		path, err := filepath.Abs(own)
		if err != nil {
			return nil, err
		}
		return identify(ctx, path, path)
	}
	if stock.LinkedVersion == "" {
		return nil, errors.New("lovely needs LOVELY_KUSTOMIZE_PATH, since the linked kustomize is not a known release")
	}
	return o.openBinary(ctx, install.Release{Tool: install.Kustomize, Version: stock.LinkedVersion})
}

func (l *lovely) Info() Info { return extended(l.info) }

func (l *lovely) Run(ctx context.Context, request Request) (Response, error) {
	o := request.Options
	if request.Operation != cases.Build {
		return lacks("the " + string(request.Operation) + " operation"), nil
	}
	if len(o.Patches) > 0 {
		return lacks("patches for rendered resources"), nil
	}
	flags := l.kustomize.flags(request)
	for i, flag := range flags {
		if strings.Contains(flag, " ") {
			flags[i] = strconv.Quote(flag)
		}
	}
	// lovely rewrites the kustomization in place, which is safe here: the files are a copy.
	result, err := runChild(ctx, l.info.Name, proc.Command{
		Path: l.path, Dir: filepath.Join(request.Root, request.Dir),
		Env: append(childEnv(privateHome(request), request),
			"LOVELY_KUSTOMIZE_PATH="+l.kustomize.path, "LOVELY_KUSTOMIZE_PARAMS="+strings.Join(flags, " "),
			"LOVELY_KUSTOMIZE_MERGE="+o.KustomizationMerge, "LOVELY_KUSTOMIZE_PATCH="+o.KustomizationPatch),
	}, request.Limits)
	switch {
	case err != nil:
		return Response{}, err
	case result.Overrun == "" && result.Code == 0:
		return Response{Status: OK, Output: string(result.Stdout), Warnings: string(result.Stderr)}, nil
	case result.Overrun == "" && result.Code == 1 && !strings.Contains(string(result.Stderr), "\ngoroutine "):
		// A fatal log line is how lovely reports every error.
		return Response{Status: Failed, Error: string(result.Stderr)}, nil
	}
	return death(result), nil
}
