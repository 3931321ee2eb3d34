package engines

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/internal/exec/install"
	"github.com/kustcheck/kustcheck/internal/exec/proc"
	"github.com/kustcheck/kustcheck/internal/triage/failure"
)

// binary is a kustomize or kubectl executable.
type binary struct {
	info      Info
	path      string
	kubectl   bool
	goVersion string
	// checkout is set for a binary that was built from one, and temporary has the directories that go with it.
	checkout  *install.Checkout
	temporary []string
}

func (b *binary) Info() Info { return extended(b.info) }

// Checkout lets the fuzzer build the same sources with instrumentation. It returns nil for any other binary.
func (b *binary) Checkout() *install.Checkout { return b.checkout }

func (b *binary) Close() (err error) {
	for _, dir := range b.temporary {
		err = errors.Join(err, os.RemoveAll(dir))
	}
	return err
}

// errorLine starts the error that cobra and kubectl print last.
var errorLine = regexp.MustCompile(`(?m)^(Error|error): `)

func (b *binary) Run(ctx context.Context, request Request) (Response, error) {
	switch {
	case request.Operation == cases.Commands && !b.kubectl:
		return b.runCommands(ctx, request)
	case request.Operation != cases.Build:
		return lacks("the " + string(request.Operation) + " operation"), nil
	case request.Options.EditsFromOutside():
		return lacks("patches from outside the directory"), nil
	case b.kubectl && request.Options.NeedsExec():
		return lacks("--enable-exec"), nil
	}
	result, err := b.run(ctx, request, request.Root, b.arguments(request))
	if err != nil {
		return Response{}, err
	}
	return readExit(result), nil
}

// runCommands stops at the first command that fails. Whatever the commands print counts as warnings.
func (b *binary) runCommands(ctx context.Context, request Request) (Response, error) {
	printed := ""
	for _, command := range request.Options.Commands {
		result, err := b.run(ctx, request, filepath.Join(request.Root, request.Dir), command)
		if err != nil {
			return Response{}, err
		}
		response := readExit(result)
		printed += string(result.Stdout) + response.Warnings
		if response.Status != OK {
			response.Warnings = printed
			return response, nil
		}
	}
	return Response{Status: OK, Warnings: printed}, nil
}

func (b *binary) run(ctx context.Context, request Request, dir string, args []string) (proc.Result, error) {
	return runChild(ctx, b.info.Name, proc.Command{
		Path: b.path, Args: args, Dir: dir,
		Env: append(childEnv(privateHome(request), request), proc.GoTuning(b.goVersion, request.Limits.Memory)...),
	}, request.Limits)
}

// readExit reads what kustomize's command printed, and how it ended.
func readExit(result proc.Result) Response {
	stderr := string(result.Stderr)
	at := errorLine.FindStringIndex(stderr)
	switch {
	case result.Overrun != "":
		return death(result)
	case result.Code == 0:
		return Response{Status: OK, Output: string(result.Stdout), Warnings: stderr}
	case result.Code != 1 || failure.Panicked(stderr) != "":
		return death(result)
	case at != nil:
		return Response{Status: Failed, Error: withoutUsage(stderr[at[1]:]), Warnings: stderr[:at[0]]}
	case strings.TrimSpace(stderr) == "" || failure.Fatal(stderr) != "":
		return death(result)
	}
	return Response{Status: Failed, Error: stderr}
}

func lacks(what string) Response {
	return Response{Status: Unsupported, Error: "the engine lacks " + what}
}

// usage is the help that older releases print after an error.
var usage = regexp.MustCompile(`(?s)\n+(Usage:\n|Examples:\n|See '[^']*--help' for usage).*`)

func withoutUsage(message string) string { return usage.ReplaceAllString(message, "") }

// The first releases that take a spelling.
const (
	longRestrictors = "v3.4.0" // LoadRestrictionsNone, not only none
	execFlag        = "v3.7.0"
	hyphenatedFlags = "v4.0.1" // hyphens, not underscores
)

func (b *binary) predates(version string) bool {
	return b.info.KustomizeVersion != "" && semver.Compare(b.info.KustomizeVersion, version) < 0
}

func (b *binary) arguments(request Request) []string {
	command := "build"
	dir := "./" + request.Dir // never a flag, and never a URL
	if b.kubectl {
		command = "kustomize"
	}
	if request.Dir == "." {
		dir = "."
	}
	return slices.Concat([]string{command}, b.flags(request), []string{dir})
}

func (b *binary) flags(request Request) (args []string) {
	flag := func(set bool, name string, value ...string) {
		if b.predates(hyphenatedFlags) {
			name = strings.ReplaceAll(name, "-", "_")
		}
		if set {
			args = append(args, strings.Join(append([]string{"--" + name}, value...), "="))
		}
	}
	o := request.Options
	if b.predates(longRestrictors) {
		flag(o.LoadRestrictor != "", "load-restrictor", o.LoadRestrictor)
	} else {
		flag(o.LoadRestrictor == cases.Unrestricted, "load-restrictor", "LoadRestrictionsNone")
		flag(o.LoadRestrictor == "rootOnly", "load-restrictor", "LoadRestrictionsRootOnly")
	}
	flag(o.Reorder != "", "reorder", o.Reorder)
	flag(o.ManagedByLabel, "enable-managedby-label")
	flag(o.Plugins, "enable-alpha-plugins")
	if o.Plugins && !b.kubectl && !b.predates(execFlag) { // kubectl never had this flag
		args = append(args, "--enable-exec")
	}
	flag(o.Helm, "enable-helm")
	flag(o.Helm, "helm-command", request.Helm)
	flag(o.HelmKubeVersion != "", "helm-kube-version", o.HelmKubeVersion)
	for _, version := range o.HelmAPIVersions {
		flag(true, "helm-api-versions", version)
	}
	return args
}
