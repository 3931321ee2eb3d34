package cli

import (
	"fmt"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/kustcheck/kustcheck/internal/files/text"
)

// selectors are the flags with one value that say what a command covers. A true one names a file or an
// engine, so that an empty value is most likely a variable that is not set.
var selectors = map[string]bool{
	"focus": false, "area": false, "basis": false, "feature": false, "search": false, "verdict": false, "shard": false,
	"cases": true, "golden": true, "engine": true, "baseline": true, "from": true, "to": true, "badge": true,
	"config": true, "snapshots": true,
}

// rememberedFlag keeps the values that a later use of the flag replaced.
type rememberedFlag struct {
	pflag.Value
	given []string
}

func (f *rememberedFlag) Set(value string) error {
	f.given = append(f.given, value)
	return f.Value.Set(value)
}

// warnOfSlips makes every command under cmd say which selectors had no effect. They are no errors, since
// scripts override a flag by repeating it.
func warnOfSlips(cmd *cobra.Command) {
	for _, sub := range cmd.Commands() {
		warnOfSlips(sub)
	}
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if _, selects := selectors[flag.Name]; selects && flag.Value.Type() == "string" {
			flag.Value = &rememberedFlag{Value: flag.Value}
		}
	})
	before(cmd, func() error {
		for _, slip := range slips(cmd) {
			cmd.PrintErrln("warning: " + text.Line(slip))
		}
		return nil
	})
}

func slips(cmd *cobra.Command) (warnings []string) {
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		f, remembered := flag.Value.(*rememberedFlag)
		if !remembered {
			return
		}
		for _, value := range f.given {
			if value != f.String() && value != "" {
				warnings = append(warnings, fmt.Sprintf("--%s takes one value, so %q has replaced %q", flag.Name, f.String(), value))
			}
		}
		if f.String() == "" && selectors[flag.Name] {
			warnings = append(warnings, fmt.Sprintf("--%s is empty, and counts as not given", flag.Name))
		}
	})
	return warnings
}
