package cli

import (
	"time"

	"github.com/spf13/cobra"

	"github.com/kustcheck/kustcheck/internal/app/build"
)

func newBuildCommand(out output) *cobra.Command {
	var j build.Job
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
			j.Request.Dir = optional(args, 0, ".")
			j.Output = out.main.file
			return out.write(j.Run(cmd.Context(), out.console))
		},
	}
	flags := cmd.Flags()
	o := &j.Request.Options
	flags.BoolVar(&j.Request.Strict, "strict", false, "keep an append to a missing list an error, as RFC 6902 and stock kustomize do")
	flags.StringArrayVar(&j.Patches, "patch", nil, "apply this JSON 6902 or strategic merge `patch` to the rendered resources; repeatable")
	flags.StringArrayVar(&j.Targets, "target", nil, "the resources for the --patch in the same position, as `kind=K,name=N`")
	flags.StringVar(&j.Request.KustomizationMerge, "kustomization-merge", "", "merge these `fields` into the kustomization file first")
	flags.StringVar(&j.Request.KustomizationPatch, "kustomization-patch", "", "then apply this JSON 6902 `patch` to the kustomization file")
	flags.BoolVar(&j.LovelyEnv, "lovely-env", false, "take those two from LOVELY_KUSTOMIZE_MERGE and LOVELY_KUSTOMIZE_PATCH")
	flags.BoolVar(&j.AllowRemote, "allow-remote", false, "fetch remote resources and charts")
	flags.DurationVar(&j.Timeout, "timeout", 5*time.Minute, "time limit of the build; 0 lifts it, and those on memory and output")

	flags.StringVarP(&out.main.file, "output", "o", "", "write to this `path`; a directory gets a file for each resource")
	flags.BoolVar(&j.StackTrace, "stack-trace", false, "print the stack trace if kustomize crashes")
	addRestrictorFlag(cmd, &o.LoadRestrictor, "LoadRestrictionsRootOnly",
		"LoadRestrictionsNone allows files outside a kustomization's directory")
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
