package cli

import (
	"github.com/spf13/cobra"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/app/corpus"
	"github.com/kustcheck/kustcheck/internal/app/repo"
)

func newCaseCommand(out output) *cobra.Command {
	return newGroup(&cobra.Command{
		Use:     "case",
		Short:   "Browse, write and lint cases",
		Example: "  kustcheck case list --feature replacements\n  kustcheck case show replacements/wildcard-create",
	}, newCaseListCommand(out), newCaseShowCommand(out), newCaseNewCommand(out),
		newCaseCaptureCommand(out), newCaseExtractCommand(out), newCaseLintCommand(out))
}

func newCaseListCommand(out output) *cobra.Command {
	var j corpus.List
	cmd := &cobra.Command{
		Use:   "list",
		Short: "List cases, or the features that they can name",
		Example: `  kustcheck case list --feature replacements --differs
  kustcheck case list --engine kustomize@v5.8.2 --verdict crash
  kustcheck case list --search issues/5375
  kustcheck case list --features`,
		Args: cobra.NoArgs,
		RunE: func(_ *cobra.Command, _ []string) error {
			return out.write(j.Run())
		},
	}
	addSourceFlags(cmd, &j.Source)
	out.addFlags(cmd)
	flags := cmd.Flags()
	flags.StringVar(&j.Focus, "focus", "", "only IDs that match this `regexp`")
	flags.StringVar(&j.Area, "area", "", "only this `area`, the first part of an ID")
	flags.StringVar(&j.Basis, "basis", "", "only this `basis`")
	flags.StringVar(&j.Feature, "feature", "", "only cases that name this `feature`")
	flags.StringVar(&j.Search, "search", "", "only cases with this `text` in the ID, title, note or sources")
	flags.StringVar(&j.Verdict, "verdict", "", "only cases with this recorded `verdict`")
	flags.StringVar(&j.Engine, "engine", "", "look at the verdict of this `engine` alone; without --verdict, any but pass")
	flags.BoolVar(&j.Differs, "differs", false, "only cases on which releases that support them differ")
	flags.BoolVar(&j.HasWorkaround, "has-workaround", false, "only cases with a workaround")
	flags.BoolVar(&j.Features, "features", false, "list the features instead")
	return cmd
}

func newCaseShowCommand(out output) *cobra.Command {
	var source corpus.Source
	cmd := &cobra.Command{
		Use:               "show ID",
		Short:             "Show a case, and what each engine does with it",
		Example:           "  kustcheck case show replacements/wildcard-create",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeID(&source),
		RunE: func(_ *cobra.Command, args []string) error {
			return out.write(source.Show(args[0]))
		},
	}
	addSourceFlags(cmd, &source)
	out.addFlags(cmd)
	return cmd
}

func newCaseExtractCommand(out output) *cobra.Command {
	var source corpus.Source
	cmd := &cobra.Command{
		Use:               "extract ID DIR",
		Short:             "Write a case's input to a new directory, and print the command that runs it",
		Example:           "  kustcheck case extract replacements/wildcard-create repro",
		Args:              cobra.ExactArgs(2),
		ValidArgsFunction: completeID(&source),
		RunE: func(_ *cobra.Command, args []string) error {
			return out.write(source.Extract(args[0], args[1]))
		},
	}
	addSourceFlags(cmd, &source)
	return cmd
}

func completeID(source *corpus.Source) cobra.CompletionFunc {
	return func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
		loaded, err := source.Load()
		if err != nil || len(args) > 0 {
			return nil, cobra.ShellCompDirectiveDefault
		}
		return loaded.IDs(), cobra.ShellCompDirectiveNoFileComp
	}
}

func newCaseLintCommand(out output) *cobra.Command {
	var j corpus.Lint
	cmd := &cobra.Command{
		Use:   "lint [PATH]",
		Short: "Check cases for mistakes",
		Long: `Check the case file or directory at PATH, or the whole built-in corpus. docs/cases.md lists the
rules. Those that need results use the goldens, and the default engines for a case without any.`,
		Example: "  kustcheck case lint\n  kustcheck case lint tests --golden tests/golden",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			j.Path = optional(args, 0, "")
			return out.write(j.Run(cmd.Context(), out.console))
		},
	}
	out.addFlags(cmd)
	cmd.Flags().StringVar(&j.GoldenDir, "golden", "", "take results from the goldens in this `directory`")
	return cmd
}

func newCaseNewCommand(out output) *cobra.Command {
	var draft corpus.Draft
	cmd := &cobra.Command{
		Use:     "new ID",
		Short:   "Write a small working case to edit",
		Example: "  kustcheck case new names/prefix-on-custom-kind --title 'A prefix applies to custom kinds'",
		Args:    cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			draft.ID = args[0]
			return out.write(draft.New())
		},
	}
	addDraftFlags(cmd, &draft)
	return cmd
}

func newCaseCaptureCommand(out output) *cobra.Command {
	var j corpus.Capture
	var helm bool
	cmd := &cobra.Command{
		Use:   "capture DIR [ID]",
		Short: "Turn a real directory into a case",
		Long: `Turn DIR into a case that holds only the files that its build reads. The case goes to the corpus
under ID, or to --output, or else to stdout.

Say what is right with --want or --error. Without either, the case pins what --engine does now,
which can only be an observation; if it crashes or hangs, the case expects that it does not.
An observed case has to pass on --engine. One with another --basis may fail, and capture says so.`,
		Example: `  kustcheck case capture ./broken > broken.txtar
  kustcheck case capture ./broken patches/null-label --title 'A null label is removed' \
    --basis requested --source https://github.com/kubernetes-sigs/kustomize/issues/5050 --want expected.yaml`,
		Args: cobra.RangeArgs(1, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			j.Dir, j.ID = args[0], optional(args, 1, "")
			if cmd.Flags().Changed("enable-helm") {
				j.Helm = &helm
			}
			return out.write(j.Run(cmd.Context(), out.console))
		},
	}
	addDraftFlags(cmd, &j.Draft)
	flags := cmd.Flags()
	flags.StringVarP(&j.File, "output", "o", "", "write the case to this `file`")
	flags.StringVar(&j.WantFile, "want", "", "expect the output in this `file`")
	flags.StringVar(&j.Header.Expect.Error, "error", "", "expect an error that matches this `regexp`")
	flags.StringVar(&j.Engine, "engine", engines.Library, "try the case on this `engine`, and pin what it does if nothing else is expected")
	flags.BoolVar(&helm, "enable-helm", false, "inflate Helm charts (default: if the directory has any)")
	flags.DurationVar(&j.Timeout, "timeout", repo.DefaultTimeout, "take a longer build for a hang")
	addRestrictorFlag(cmd, &j.Header.Options.LoadRestrictor, "", "none allows files outside a kustomization's directory")
	flags.BoolVar(&j.IncludeSecrets, "include-secrets", false, "capture Secret values, which anyone who sees the case can then read")
	cmd.MarkFlagsMutuallyExclusive("want", "error")
	return cmd
}

func addDraftFlags(cmd *cobra.Command, d *corpus.Draft) {
	flags := cmd.Flags()
	flags.StringVar(&d.Header.Title, "title", "", "the `rule` that the case states")
	flags.StringVar((*string)(&d.Header.Basis), "basis", string(cases.Observed),
		"what justifies the expectation: documented, confirmed, requested, observed or proposed")
	flags.StringArrayVar(&d.Header.Sources, "source", nil, "a `URL` that justifies the expectation; repeatable")
	flags.StringVar(&d.Header.Evidence, "evidence", "", "a `sentence` on where the source states the expectation, and what it says")
	flags.StringArrayVar(&d.Header.Features, "feature", nil, "a `feature` under test; repeatable (default: those that the input uses)")
	flags.StringVar(&d.CasesDir, "cases", "", "the `directory` of cases (default: the corpus in a kustcheck checkout, else .)")
}
