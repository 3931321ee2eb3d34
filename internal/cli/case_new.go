package cli

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/internal/files/atomicfile"
	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/files/tree"
)

// caseDraft is the flags of a command that writes a new case.
type caseDraft struct {
	header   cases.Case
	casesDir string
}

func (d *caseDraft) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&d.header.Title, "title", "", "the `rule` that the case states")
	flags.StringVar((*string)(&d.header.Basis), "basis", string(cases.Observed), "what justifies the expectation: documented, confirmed, requested or observed")
	flags.StringArrayVar(&d.header.Sources, "source", nil, "a `URL` that justifies the expectation; repeatable")
	flags.StringArrayVar(&d.header.Features, "feature", nil, "a `feature` under test; repeatable (default: those that the input uses)")
	flags.StringVar(&d.casesDir, "cases", "", "the `directory` of cases (default: the corpus in a kustcheck checkout, else .)")
}

// fileFor returns where the case with the given ID belongs.
func (d *caseDraft) fileFor(id string) (string, error) {
	id = strings.TrimSuffix(id, cases.Extension)
	if err := tree.CheckPath(id); err != nil {
		return "", err
	}
	dir := d.casesDir
	if checkout := findCheckout(); checkout != "" && dir == "" {
		dir = filepath.Join(checkout, "cases")
	}
	d.header.ID = id
	return filepath.Join(dir, id+cases.Extension), nil
}

// write completes the header for an input, and writes the case to a file that does not exist yet.
func (d *caseDraft) write(file string, input cases.Input) error {
	c := &d.header
	c.Input, c.Title = input, cmp.Or(c.Title, cases.Placeholder+": the rule that this case states")
	if len(c.Features) == 0 {
		for _, feature := range cases.FeaturesUsed(input) {
			c.Features = append(c.Features, feature.Name)
		}
	}
	content, err := c.Format()
	if err == nil {
		_, err = cases.Parse(c.ID, "the new case", content)
	}
	if err != nil {
		return err
	}
	if isStdout(file) {
		return writeTo(file, content)
	}
	if _, err := os.Lstat(file); err == nil {
		return fmt.Errorf("%s: already exists", file)
	}
	if err := atomicfile.Write(file, content); err != nil {
		return err
	}
	logf("wrote %s", file)
	if c.ID != "" && d.casesDir == "" && findCheckout() != "" {
		logf("next: kustcheck run --update --focus %s && kustcheck case lint", text.ShellWord("^"+regexp.QuoteMeta(c.ID)+"$"))
	}
	return nil
}

func newCaseNewCommand() *cobra.Command {
	var draft caseDraft
	cmd := &cobra.Command{
		Use:     "new ID",
		Short:   "Write a small working case to edit",
		Example: "  kustcheck case new names/prefix-on-custom-kind --title 'A prefix applies to custom kinds'",
		Args:    cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			file, err := draft.fileFor(args[0])
			if err != nil {
				return err
			}
			const resource = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: %s\n"
			draft.header.Want = fmt.Appendf(nil, resource, "new-example")
			return draft.write(file, cases.Input{Files: tree.FromStrings(map[string]string{
				"kustomization.yaml": "namePrefix: new-\nresources:\n- resources.yaml\n",
				"resources.yaml":     fmt.Sprintf(resource, "example"),
			})})
		},
	}
	draft.register(cmd)
	return cmd
}
