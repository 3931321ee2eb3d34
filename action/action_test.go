// Package action checks action.yml, which actionlint does not read. The script itself is run by
// cmd/kustcheck/testdata/script/action.txtar.
package action

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	"go.yaml.in/yaml/v3"
)

func TestInputsReachTheScriptAsData(t *testing.T) {
	g := NewWithT(t)
	definition, err := os.ReadFile("../action.yml")
	g.Expect(err).NotTo(HaveOccurred())
	script, err := os.ReadFile("run.sh")
	g.Expect(err).NotTo(HaveOccurred())
	var action struct {
		Inputs map[string]struct{}
		Runs   struct {
			Steps []struct {
				Run string
				Env map[string]string
			}
		}
	}
	g.Expect(yaml.Unmarshal(definition, &action)).To(Succeed())

	var env map[string]string
	for _, step := range action.Runs.Steps {
		g.Expect(step.Run).NotTo(ContainSubstring("${{"))
		if strings.Contains(step.Run, "action/run.sh") {
			env = step.Env
		}
	}
	g.Expect(action.Inputs).NotTo(BeEmpty())
	for input := range action.Inputs {
		variable := "INPUT_" + strings.ToUpper(strings.ReplaceAll(input, "-", "_"))
		g.Expect(env).To(HaveKeyWithValue(variable, "${{ inputs."+input+" }}"))
		g.Expect(string(script)).To(ContainSubstring("${" + variable + ":-"))
	}
}

// From go.mod's "go 1.N.0", setup-go would install that very patch, without any later security fix.
func TestGoIsTheLatestPatchOfTheModules(t *testing.T) {
	g := NewWithT(t)
	mod, err := os.ReadFile("../go.mod")
	g.Expect(err).NotTo(HaveOccurred())
	minor := regexp.MustCompile(`(?m)^go (\d+\.\d+)`).FindSubmatch(mod)[1]
	pinned := regexp.MustCompile(`setup-go@\S+\s+with:\s+go-version: "` + regexp.QuoteMeta(string(minor)) + `"\s+check-latest: true`)
	workflows, _ := filepath.Glob("../.github/workflows/*.yml")
	g.Expect(workflows).NotTo(BeEmpty())
	for _, file := range append(workflows, "../action.yml") {
		data, err := os.ReadFile(file)
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect(pinned.FindAll(data, -1)).To(HaveLen(strings.Count(string(data), "setup-go@")), file)
	}
}
