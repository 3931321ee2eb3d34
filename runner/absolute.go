package runner

import (
	"maps"
	"os"
	"path/filepath"
	"strings"

	"github.com/kustcheck/kustcheck/cases"
)

// expandRootMarks spells out the absolute paths of an input whose files lie under root. It returns the files as they
// are then, and options that ask nothing special of an engine.
func expandRootMarks(root string, files cases.Tree, o cases.Options) (cases.Tree, cases.Options, error) {
	expand := strings.NewReplacer(RootMark+"/", filepath.ToSlash(root)+"/").Replace
	expanded := maps.Clone(files)
	for name, f := range files {
		content := expand(string(f.Data))
		if content == string(f.Data) {
			continue
		}
		f.Data = []byte(content)
		expanded[name] = f
		if err := os.WriteFile(filepath.Join(root, name), f.Data, 0o666); err != nil {
			return nil, o, err
		}
	}
	commands := make([]cases.Command, len(o.Commands))
	for i, command := range o.Commands {
		for _, word := range command {
			commands[i] = append(commands[i], expand(word))
		}
	}
	o.Commands = commands
	o.AbsolutePaths = false
	return expanded, o, nil
}
