package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kustcheck/kustcheck/internal/app/views"
	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/kube/kustomization"
	"github.com/kustcheck/kustcheck/internal/kube/manifest"
	"github.com/kustcheck/kustcheck/internal/kube/secrets"
	"github.com/kustcheck/kustcheck/internal/kube/yamlnode"
	"github.com/kustcheck/kustcheck/internal/reference/ignore"
	"github.com/kustcheck/kustcheck/internal/triage/change"
)

type diffCommand struct {
	output
	ignore                    ignoreFlags
	showSecrets, serverFields bool
}

func newDiffCommand() *cobra.Command {
	var c diffCommand
	cmd := &cobra.Command{
		Use:   "diff A B",
		Short: "Compare two sets of manifests, ignoring the fields that rules name",
		Long: `Compare two sets of manifests by resource and field. Each is a file, a directory of YAML and JSON
files, or - for stdin. A kind: List counts as its items. Put the live objects second.

Exit codes: 0 no difference; 1 a difference; 2 bad usage or input.`,
		Example: `  kustcheck diff desired.yaml live.yaml --ignore '$.spec.replicas'
  kustcheck diff old new --ignore '$.spec.template.spec.containers[?(@.name == istio-proxy)]'
  kubectl get -f desired.yaml -o yaml | kustcheck diff desired.yaml - --ignore-file application.yaml`,
		Args: cobra.ExactArgs(2),
		RunE: func(_ *cobra.Command, args []string) error { return c.run(args[0], args[1]) },
	}
	c.register(cmd)
	c.ignore.register(cmd)
	cmd.Flags().BoolVar(&c.showSecrets, "show-secrets", false, "show the values of Secrets")
	cmd.Flags().BoolVar(&c.serverFields, "server-fields", false, "also compare the API server's own metadata, such as uid and managedFields")
	return cmd
}

func (c *diffCommand) run(a, b string) error {
	if a == "-" && b == "-" {
		return errors.New("only one side can be stdin")
	}
	rules, err := c.ignore.load()
	if err != nil {
		return err
	}
	from, err := readManifests(a)
	if err != nil {
		return err
	}
	to, err := readManifests(b)
	if err != nil {
		return err
	}
	if len(from)+len(to) == 0 {
		return fmt.Errorf("neither %s nor %s holds a manifest, so there is nothing to compare", a, b)
	}
	if from, to, err = rules.Apply(from, to); err != nil {
		return err
	}
	var unread []string
	if !c.serverFields {
		if from, to, unread, err = withoutServerFields(from, to); err != nil {
			return err
		}
	}
	if !c.showSecrets {
		from, to = secrets.Mask(from), secrets.Mask(to)
	}
	report := views.NewDiff(views.DiffSide{Path: a, Resources: len(from)}, views.DiffSide{Path: b, Resources: len(to)}, change.Between(from, to).Fields(), rules.Usage())
	report.ServerFields = unread
	if err := c.write(report); err != nil {
		return err
	}
	for _, rule := range report.Rules {
		if rule.Warning != "" {
			logf("warning: %s", rule.Warning)
		}
	}
	return findingsUnless(report.Same)
}

// serverFields are the metadata that nobody writes by hand, and that make every live object differ.
var serverFields = []string{
	"uid", "resourceVersion", "generation", "creationTimestamp", "selfLink", "managedFields",
	"annotations['kubectl.kubernetes.io/last-applied-configuration']",
}

// withoutServerFields also returns the fields that it found.
func withoutServerFields(from, to []any) (f, t []any, found []string, err error) {
	const prefix = "$.metadata."
	var paths []string
	for _, field := range serverFields {
		paths = append(paths, prefix+field)
	}
	rules, err := ignore.Load(paths, nil)
	if err != nil {
		return nil, nil, nil, err
	}
	f, t, err = rules.Apply(from, to)
	for _, usage := range rules.Usage() {
		if usage.Matches > 0 {
			found = append(found, strings.TrimPrefix(usage.Expression, prefix))
		}
	}
	return f, t, found, err
}

func readManifests(path string) ([]any, error) {
	if path == "-" {
		data, err := text.ReadAll("stdin", os.Stdin)
		if err != nil {
			return nil, err
		}
		return manifest.ParseObjects("stdin", data)
	}
	files, err := manifestFiles(path)
	if err != nil {
		return nil, err
	}
	var objects []any
	for _, file := range files {
		data, err := text.ReadFile(file)
		if err != nil {
			return nil, err
		}
		parsed, err := manifest.ParseObjects(file, data)
		if err != nil {
			return nil, err
		}
		objects = append(objects, parsed...)
	}
	return objects, nil
}

func manifestFiles(path string) ([]string, error) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return []string{path}, nil
	}
	isKustomization := func(file string) bool { return slices.Contains(kustomization.FileNames, filepath.Base(file)) }
	files, err := yamlnode.Find(path, func(name string) bool {
		return yamlnode.HasExtension(name) || strings.EqualFold(filepath.Ext(name), ".json") || isKustomization(name)
	}, func(string) bool { return true })
	if slices.ContainsFunc(files, isKustomization) {
		logf("warning: %s holds a kustomization, which is compared as it is written; to compare what it renders, pass the output of kustcheck build", path)
	}
	return files, err
}
