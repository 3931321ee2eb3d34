package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/internal/files/atomicfile"
	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/reference/build"
)

type buildCommand struct {
	request                build.Request
	patches, targets       []string
	output                 string
	lovelyEnv, allowRemote bool
	timeout                time.Duration
}

func newBuildCommand() *cobra.Command {
	var c buildCommand
	cmd := &cobra.Command{
		Use:   "build [DIR]",
		Short: "Render a kustomization, with appends that create their list and patches from outside",
		Long: `Render DIR as kustomize build does, byte for byte, with two extensions: a JSON 6902 add at .../-
creates a missing list, and patches can be given from outside. DIR is never modified.

A patch or a merge is YAML or JSON, given inline or as the name of a file.`,
		Example: `  kustcheck build overlays/prod
  kustcheck build . --enable-helm --target kind=Ingress,name=grafana \
    --patch '[{"op": "replace", "path": "/spec/rules/0/host", "value": "grafana.example.com"}]'
  kustcheck build . --kustomization-merge 'namespace: staging'`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			c.request.Dir = append(args, ".")[0]
			if err := c.prepare(); err != nil {
				return err
			}
			rendered, err := buildInChild(cmd.Context(), c.request, c.allowRemote, c.timeout)
			if err != nil {
				return err
			}
			return rendered.writeTo(c.output)
		},
	}
	flags, o := cmd.Flags(), &c.request.Options
	flags.BoolVar(&c.request.Strict, "strict", false, "keep an append to a missing list an error, as RFC 6902 and stock kustomize do")
	flags.StringArrayVar(&c.patches, "patch", nil, "apply this JSON 6902 or strategic merge `patch` to the rendered resources; repeatable")
	flags.StringArrayVar(&c.targets, "target", nil, "the resources for the --patch in the same position, as `kind=K,name=N`")
	flags.StringVar(&c.request.KustomizationMerge, "kustomization-merge", "", "merge these `fields` into the kustomization file first")
	flags.StringVar(&c.request.KustomizationPatch, "kustomization-patch", "", "then apply this JSON 6902 `patch` to the kustomization file")
	flags.BoolVar(&c.lovelyEnv, "lovely-env", false, "take those two from LOVELY_KUSTOMIZE_MERGE and LOVELY_KUSTOMIZE_PATCH")
	flags.BoolVar(&c.allowRemote, "allow-remote", false, "fetch remote resources and charts")
	flags.DurationVar(&c.timeout, "timeout", 5*time.Minute, "time limit of the build")

	flags.StringVarP(&c.output, "output", "o", "", "write to this `path`; a directory gets a file for each resource")
	flags.StringVar(&o.LoadRestrictor, "load-restrictor", "LoadRestrictionsRootOnly", "LoadRestrictionsNone allows files outside a kustomization's directory")
	flags.StringVar(&o.Reorder, "reorder", "", "order of the output: legacy or none")
	flags.BoolVar(&o.ManagedByLabel, "enable-managedby-label", false, "add the app.kubernetes.io/managed-by label")
	flags.BoolVar(&o.Helm, "enable-helm", false, "inflate Helm charts")
	flags.StringVar(&o.HelmCommand, "helm-command", "", "the helm `executable` (default: the one on the PATH, or else the installed one)")
	flags.StringArrayVar(&o.HelmAPIVersions, "helm-api-versions", nil, "API `versions` for a chart's capabilities")
	flags.StringVar(&o.HelmKubeVersion, "helm-kube-version", "", "Kubernetes `version` for a chart's capabilities")
	flags.BoolVar(&o.HelmDebug, "helm-debug", false, "pass --debug to helm")
	flags.BoolVar(&o.Plugins, "enable-alpha-plugins", false, "turn on plugins")
	flags.BoolVar(&o.Functions.EnableExec, "enable-exec", false, "allow exec functions, which can run any program")
	flags.BoolVar(&o.Functions.Network, "network", false, "give container functions the network")
	flags.StringVar(&o.Functions.NetworkName, "network-name", "bridge", "the docker network for container functions")
	flags.StringArrayVar(&o.Functions.Mounts, "mount", nil, "storage to mount into container functions")
	flags.StringArrayVarP(&o.Functions.Env, "env", "e", nil, "environment `variable` for functions")
	flags.BoolVar(&o.Functions.AsCurrentUser, "as-current-user", false, "run container functions as the current user")
	return cmd
}

// prepare checks the flags and reads the files that they name.
func (c *buildCommand) prepare() (err error) {
	b := &c.request
	restrictor, known := map[string]string{"LoadRestrictionsRootOnly": "", "rootOnly": "", "LoadRestrictionsNone": cases.Unrestricted, "none": cases.Unrestricted}[b.Options.LoadRestrictor]
	if !known {
		return fmt.Errorf("--load-restrictor %s: use LoadRestrictionsRootOnly or LoadRestrictionsNone", b.Options.LoadRestrictor)
	}
	b.Options.LoadRestrictor = restrictor
	if err := (cases.Options{Reorder: b.Options.Reorder}).Validate(); err != nil {
		return err
	}
	if len(c.targets) > 0 && len(c.targets) != len(c.patches) {
		return fmt.Errorf("give one --target for each --patch, or none: got %d for %d", len(c.targets), len(c.patches))
	}
	for i, value := range c.patches {
		patch := build.Patch{}
		if patch.Name, patch.Text, err = inlineOrFile("--patch", value); err != nil {
			return err
		}
		if len(c.targets) > 0 {
			if patch.Target = c.targets[i]; patch.Target == "" {
				return errors.New("--target is empty")
			}
		}
		b.Patches = append(b.Patches, patch)
	}
	if _, b.KustomizationMerge, err = inlineOrFile("--kustomization-merge", b.KustomizationMerge); err != nil {
		return err
	}
	if _, b.KustomizationPatch, err = inlineOrFile("--kustomization-patch", b.KustomizationPatch); err != nil {
		return err
	}
	if c.lovelyEnv {
		b.KustomizationMerge = cmp.Or(b.KustomizationMerge, lovelySetting("LOVELY_KUSTOMIZE_MERGE"))
		b.KustomizationPatch = cmp.Or(b.KustomizationPatch, lovelySetting("LOVELY_KUSTOMIZE_PATCH"))
	}
	return nil
}

// inlineOrFile returns a flag's text, and what errors should call it.
func inlineOrFile(flag, value string) (name, content string, err error) {
	_, statErr := os.Stat(value)
	if value == "" || statErr != nil && (strings.ContainsAny(value, "{[\n") || strings.Contains(value, ": ")) {
		return flag, value, nil
	}
	data, err := text.ReadFile(value)
	if err != nil {
		return "", "", fmt.Errorf("%s %w", flag, err)
	}
	return value, string(data), nil
}

// lovelySetting reads a variable as lovely does: the first spelling that is set wins, even if empty.
func lovelySetting(name string) string {
	for _, prefix := range []string{"PARAM_", "ARGOCD_ENV_", ""} {
		if value, set := os.LookupEnv(prefix + name); set {
			return value
		}
	}
	return ""
}

// writeTo writes as kustomize's --output does.
func (r builtOutput) writeTo(output string) error {
	if info, err := os.Stat(output); err != nil || !info.IsDir() {
		return writeTo(output, r.Stream)
	}
	files := map[string][]byte{}
	for name, content := range r.Files {
		if name != filepath.Base(name) {
			return fmt.Errorf("--output: %q is not a file name", name)
		}
		files[filepath.Join(output, name)] = content
	}
	return atomicfile.WriteAll(files)
}
