package cli

import (
	"cmp"
	"os/exec"
	"regexp"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/internal/exec/guest/stock"
	"github.com/kustcheck/kustcheck/internal/exec/install"
)

// helpFlag matches a flag in cobra's help: its shorthand, its name and, unless it is a switch, its type.
var helpFlag = regexp.MustCompile(`(?m)^ +(?:-(\w), )?--([\w-]+)(?: (\w+))?  `)

func TestBuildTakesEveryFlagOfStock(t *testing.T) {
	if testing.Short() {
		t.Skip("needs a real release")
	}
	g := NewWithT(t)
	program, err := install.Installer{}.Release(t.Context(), install.Release{Tool: install.Kustomize, Version: stock.LinkedVersion})
	g.Expect(err).NotTo(HaveOccurred())
	help, err := exec.CommandContext(t.Context(), program.Path, "build", "--help").Output()
	g.Expect(err).NotTo(HaveOccurred())
	theirs := helpFlag.FindAllStringSubmatch(string(help), -1)
	g.Expect(theirs).To(ContainElement(ContainElement("stack-trace")), "the global flags are read too")
	// The help leaves out the deprecated flags.
	theirs = append(theirs, []string{"", "", "reorder", "string"}, []string{"", "", "enable-managedby-label", ""})

	ours := newBuildCommand(output{})
	ours.InitDefaultHelpFlag()
	for _, match := range theirs {
		shorthand, name, valueType := match[1], match[2], match[3]
		flag := ours.Flags().Lookup(name)
		g.Expect(flag).NotTo(BeNil(), name)
		g.Expect(flag.Shorthand).To(Equal(shorthand), name)
		g.Expect(flag.Value.Type()).To(Equal(cmp.Or(valueType, "bool")), name)
	}
}
