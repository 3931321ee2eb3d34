package cases

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/google/shlex"
	"go.yaml.in/yaml/v3"

	"github.com/kustcheck/kustcheck/internal/files/text"
)

// Command is the words that follow "kustomize" on a command line. A header spells it as a shell would.
type Command []string

// maxCommands bounds the time of a case, since each command has the whole limit.
const maxCommands = 20

func (c Command) String() string {
	quoted := make([]string, len(c))
	for i, word := range c {
		quoted[i] = text.ShellWord(word)
	}
	return strings.Join(quoted, " ")
}

// MarshalYAML writes the command as one string.
func (c Command) MarshalYAML() (any, error) { return c.String(), nil }

// UnmarshalYAML splits a string as a shell would, without expansion.
func (c *Command) UnmarshalYAML(node *yaml.Node) error {
	var line string
	if err := node.Decode(&line); err != nil {
		return err
	}
	words, err := shlex.Split(line)
	if err != nil {
		spelled, _ := json.Marshal(line) // a string
		return &yaml.TypeError{Errors: []string{fmt.Sprintf("line %d: the command %s has a quote that is not closed", node.Line, spelled)}}
	}
	*c = words
	return nil
}

// validate admits only subcommands that run no program, and whose reach can be read from their words.
func (c Command) validate() error {
	isOtherFlag := func(word string) bool { return strings.HasPrefix(word, "-") && word != "-o" && word != "--output" }
	switch {
	case len(c) == 0 || !slices.Contains([]string{"edit", "create", "init", "localize", "version", "__complete", "build"}, c[0]):
		return errors.New("a command starts with edit, create, init, localize, version, __complete or build")
	case c[0] == "build" && (slices.ContainsFunc(c, isOtherFlag) || !slices.Contains(c, "-o") && !slices.Contains(c, "--output")):
		return errors.New("build needs -o PATH here, and takes no other flag")
	}
	return nil
}

func validateCommands(commands []Command) error {
	if len(commands) > maxCommands {
		return fmt.Errorf("commands: more than the limit of %d", maxCommands)
	}
	for _, command := range commands {
		if err := command.validate(); err != nil {
			return fmt.Errorf("commands: %s: %w", command, err)
		}
	}
	return nil
}
