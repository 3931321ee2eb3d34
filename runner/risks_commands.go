package runner

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/internal/files/tree"
	"github.com/kustcheck/kustcheck/internal/kube/kustomization"
)

// commandsLeave says how a word of a command could lead outside the input, or returns "".
func commandsLeave(input cases.Input) string {
	hasLinks := slices.ContainsFunc(slices.Collect(maps.Values(input.Files)), func(f cases.File) bool { return f.Symlink != "" })
	for _, command := range input.Options.Commands {
		for _, name := range possiblePaths(command) {
			climbs := slices.Contains(strings.Split(name, "/"), "..")
			isMarked := strings.Contains(name, RootMark)
			switch {
			case kustomization.LooksRemote(name) && !input.Options.Served.Reaches(name):
				return "needs the network for " + name
			case path.IsAbs(name), climbs && (hasLinks || isMarked), !tree.Within(tree.Mount, path.Join(tree.Mount, input.Dir, name)):
				return "names " + name + ", which could lie outside its files"
			}
		}
	}
	return ""
}

var (
	shortFlag = regexp.MustCompile(`^-\w`)
	// separators lie between a flag, a key and the elements of a list.
	separators = regexp.MustCompile(`[=,"]`)
)

// textEdits are the subjects of edit whose arguments are never files.
var textEdits = []string{"image", "nameprefix", "namesuffix", "namespace", "replicas", "label", "annotation"}

// possiblePaths returns every part of a command that kustomize could take for a file or a remote.
func possiblePaths(command cases.Command) (names []string) {
	subject := ""
	if len(command) > 2 && command[0] == "edit" && slices.Contains([]string{"add", "set", "remove"}, command[1]) {
		subject = command[2]
	}
	if slices.Contains(textEdits, subject) {
		return nil
	}
	hasFlags := !slices.Contains(command, "--") // after that, a word that looks like a flag is an argument
	for i, word := range command {
		followsPatchFlag := i > 0 && command[i-1] == "--patch" && !strings.HasPrefix(word, "--")
		isPatch := subject == "patch" && (followsPatchFlag || strings.HasPrefix(word, "--patch="))
		isLiteral := (subject == "configmap" || subject == "secret") && strings.HasPrefix(word, "--from-literal=")
		if hasFlags && (isPatch || isLiteral) {
			continue
		}
		names = append(names, word)
		names = append(names, separators.Split(shortFlag.ReplaceAllString(word, ""), -1)...)
	}
	return names
}
