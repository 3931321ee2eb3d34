// Package function is the program that stands in for a case's plugins. It runs as an exec KRM function or as an
// exec plugin, and does what the spec of its config says. That is data, so no case gets to run code of its own.
package function

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	jsonpatch "github.com/evanphx/json-patch/v5"
	k8syaml "sigs.k8s.io/yaml"

	"github.com/kustcheck/kustcheck/internal/exec/proc"
	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/kube/yamlnode"
)

const role = proc.Role("function")

func init() { role.Serve(func() { os.Exit(Main(role.Arguments(), os.Stdin, os.Stdout, os.Stderr)) }) }

// Script returns a shell script that starts this executable as the function.
func Script() ([]byte, error) {
	command, err := role.Command()
	return fmt.Appendf(nil, "#!/bin/sh\nexec %s %s \"$@\"\n", text.ShellWord(command.Path), strings.Join(command.Args, " ")), err
}

// config is what the function reads of its config.
type config struct {
	Spec struct {
		// Patch is a JSON patch for an exchange. Without one, the input is printed as it came.
		Patch json.RawMessage `json:"patch"`
		// Stdout is printed in place of the result.
		Stdout *string `json:"stdout"`
		Stderr string  `json:"stderr"`
		Exit   int     `json:"exit"`
	} `json:"spec"`
}

// exchange is a ResourceList, with the Call for a patch to copy from. An exec plugin's input is put in this form too.
type exchange struct {
	APIVersion     string            `json:"apiVersion,omitempty"`
	Kind           string            `json:"kind,omitempty"`
	Items          []json.RawMessage `json:"items"`
	FunctionConfig json.RawMessage   `json:"functionConfig,omitempty"`
	Results        json.RawMessage   `json:"results,omitempty"`
	Call           *call             `json:"call,omitempty"`
}

// call is how the function was started.
type call struct {
	Args  []string          `json:"args"`
	Env   map[string]string `json:"env"`
	Dir   string            `json:"dir"`
	Stdin string            `json:"stdin"`
}

// Main runs the function once, and returns its exit code.
func Main(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	output, c, err := answer(args, stdin)
	if err != nil {
		fmt.Fprintln(stderr, "function:", err)
		return 1
	}
	if c.Spec.Stdout != nil {
		output = []byte(*c.Spec.Stdout)
	}
	fmt.Fprint(stdout, string(output))
	fmt.Fprint(stderr, c.Spec.Stderr)
	return c.Spec.Exit
}

func answer(args []string, stdin io.Reader) (output []byte, c config, err error) {
	input, err := io.ReadAll(stdin)
	if err != nil {
		return nil, c, err
	}
	var e exchange
	// An exec plugin's first argument is its config, in the run's private directory. A function's are the case's own.
	isPlugin := len(args) > 0 && filepath.Dir(args[0]) == os.TempDir()
	if isPlugin {
		e, err = pluginInput(args[0], input)
		args = args[1:]
	} else {
		err = k8syaml.Unmarshal(input, &e)
	}
	if err == nil {
		err = json.Unmarshal(e.FunctionConfig, &c)
	}
	if err != nil || c.Spec.Patch == nil {
		return input, c, err
	}
	e.Items = append([]json.RawMessage{}, e.Items...)
	e.Call = newCall(args, input)
	if e, err = patched(e, c.Spec.Patch); err != nil {
		return nil, c, fmt.Errorf("spec.patch: %w", err)
	}
	if isPlugin {
		output, err = stream(e.Items)
	} else {
		output, err = k8syaml.Marshal(e)
	}
	return output, c, err
}

func pluginInput(configFile string, input []byte) (e exchange, err error) {
	content, err := os.ReadFile(configFile)
	if err != nil {
		return e, err
	}
	if e.FunctionConfig, err = k8syaml.YAMLToJSON(content); err != nil {
		return e, err
	}
	docs, err := yamlnode.Nodes(input)
	if err != nil {
		return e, err
	}
	for _, doc := range docs {
		item, err := k8syaml.YAMLToJSON(yamlnode.Format(doc))
		if err != nil {
			return e, err
		}
		e.Items = append(e.Items, item)
	}
	return e, nil
}

func newCall(args []string, input []byte) *call {
	c := &call{Args: append([]string{}, args...), Env: map[string]string{}, Stdin: string(input)}
	c.Dir, _ = os.Getwd() // a patch that asks for it then gets ""
	for _, setting := range os.Environ() {
		name, value, _ := strings.Cut(setting, "=")
		c.Env[name] = value
	}
	return c
}

func patched(e exchange, operations []byte) (result exchange, err error) {
	patch, err := jsonpatch.DecodePatch(operations)
	if err != nil {
		return result, err
	}
	document, err := json.Marshal(e)
	if err != nil {
		return result, err
	}
	if document, err = patch.Apply(document); err != nil {
		return result, err
	}
	err = json.Unmarshal(document, &result)
	result.Call = nil
	return result, err
}

func stream(items []json.RawMessage) ([]byte, error) {
	docs := make([][]byte, len(items))
	for i, item := range items {
		var err error
		if docs[i], err = k8syaml.JSONToYAML(item); err != nil {
			return nil, err
		}
	}
	return bytes.Join(docs, []byte("---\n")), nil
}
