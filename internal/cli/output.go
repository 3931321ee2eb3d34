package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/kustcheck/kustcheck/internal/files/atomicfile"
	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/reports"
)

// output is the flags of a command that reports.
type output struct {
	format  reports.Format
	file    string
	verbose bool
	// also are further renderings, so that CI need not run a command once for each format.
	also []rendering
}

type rendering struct {
	format reports.Format
	file   string
}

// register adds the flags, and checks them before the command does any work.
func (o *output) register(cmd *cobra.Command) {
	var names []string
	for _, format := range reports.Formats() {
		names = append(names, string(format))
	}
	name := cmd.Flags().String("format", string(reports.Terminal), "report as "+strings.Join(names, ", "))
	cmd.Flags().StringVarP(&o.file, "output", "o", "", "write the report to this `file` instead of stdout")
	also := cmd.Flags().StringArray("also", nil, "also write the report as `FORMAT=FILE`; repeatable")
	completeWith(cmd, "format", names...)
	cmd.PreRunE = func(*cobra.Command, []string) (err error) {
		if o.format, err = reports.ParseFormat(*name); err != nil {
			return err
		}
		for _, spec := range *also {
			if err := o.addRendering(spec); err != nil {
				return fmt.Errorf("--also: %w", err)
			}
		}
		return checkWritable(o.file)
	}
}

func (o *output) addRendering(spec string) error {
	name, file, _ := strings.Cut(spec, "=")
	format, err := reports.ParseFormat(name)
	switch {
	case isStdout(file):
		return fmt.Errorf("%q is not FORMAT=FILE, such as junit=results.xml", spec)
	case err != nil:
		return err
	case file == o.file || slices.ContainsFunc(o.also, func(r rendering) bool { return r.file == file }):
		return fmt.Errorf("two reports would be written to %s", file)
	}
	o.also = append(o.also, rendering{format, file})
	return checkWritable(file)
}

func (o *output) registerVerbose(cmd *cobra.Command, usage string) {
	cmd.Flags().BoolVarP(&o.verbose, "verbose", "v", false, usage)
}

func completeWith(cmd *cobra.Command, flag string, values ...string) {
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)) // the flag exists
}

func isStdout(file string) bool { return file == "" || file == "-" }

// checkWritable finds a bad --output before a long run, not after it.
func checkWritable(file string) error {
	if isStdout(file) {
		return nil
	}
	switch info, err := os.Stat(file); {
	case err == nil && info.IsDir():
		return text.FileError(file, errors.New("is a directory"))
	case err == nil && !info.Mode().IsRegular():
		return nil
	}
	return atomicfile.Check(file)
}

// write renders a report to where the flags say. A report that goes to a file leaves its summary,
// if it has one, on stderr.
func (o *output) write(report reports.Report) error {
	// Stdout comes last, since a reader that closes the pipe ends the process.
	for _, to := range append(slices.Clone(o.also), rendering{o.format, o.file}) {
		color := isStdout(to.file) && isTerminal(os.Stdout) && os.Getenv("NO_COLOR") == ""
		data, err := reports.Render(report, to.format, reports.Style{Color: color, Verbose: o.verbose})
		if err == nil {
			err = writeTo(to.file, data)
		}
		if err != nil {
			return err
		}
	}
	if summarized, ok := report.(interface{ Summary() string }); ok && !isStdout(o.file) {
		logf("%s", summarized.Summary())
	}
	return nil
}

func writeTo(file string, data []byte) error {
	if !isStdout(file) {
		return atomicfile.Write(file, data)
	}
	_, err := os.Stdout.Write(data)
	return err
}

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) && os.Getenv("TERM") != "dumb" }

// logf writes one line to stderr.
func logf(format string, args ...any) {
	fmt.Fprintln(os.Stderr, text.Line(fmt.Sprintf(format, args...)))
}
