package cli

import (
	"strings"
	"testing"

	"github.com/google/shlex"
	. "github.com/onsi/gomega"
	"github.com/spf13/cobra"
)

func TestEveryCommandHasAnExample(t *testing.T) {
	var check func(*cobra.Command)
	check = func(cmd *cobra.Command) {
		t.Run(cmd.CommandPath(), func(t *testing.T) {
			g := NewWithT(t)
			g.Expect(cmd.Example).To(ContainSubstring(cmd.CommandPath()))
			for line := range strings.Lines(cmd.Example) {
				if strings.HasPrefix(line, "  kustcheck ") {
					g.Expect(parseExample(line)).To(Succeed(), line)
				}
			}
		})
		for _, sub := range cmd.Commands() {
			if !sub.Hidden {
				check(sub)
			}
		}
	}
	check(newRoot(output{}))
}

// parseExample checks that the first command of a shell line names real commands and flags.
func parseExample(line string) error {
	line, _, _ = strings.Cut(line, " | ")
	words, err := shlex.Split(line)
	if err != nil {
		return err
	}
	cmd, args, err := newRoot(output{}).Find(words[1:])
	if err != nil {
		return err
	}
	return cmd.ParseFlags(args)
}
