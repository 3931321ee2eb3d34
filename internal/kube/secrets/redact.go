package secrets

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/files/tree"
	"github.com/kustcheck/kustcheck/internal/kube/yamlnode"
)

// placeholder is valid base64 too, so it can stand under data.
const placeholder = "redacted"

// Redact returns a copy of a build's files with a placeholder for each value of a Secret: in objects,
// in patches and replacements for them, and in generators and the files that they read.
func Redact(files tree.Tree) tree.Tree {
	r := &redactor{files: maps.Clone(files)}
	for _, name := range files.Paths() {
		r.dir = path.Dir(name)
		r.editFile(name, func(data string) string { return r.editYAML(data, r.find) })
	}
	return r.files
}

type redactor struct {
	files tree.Tree
	dir   string
	edits int
}

// editFile leaves a file's bytes alone unless edit changes its text.
func (r *redactor) editFile(name string, edit func(string) string) {
	name, _ = tree.Resolve(r.files.Source(), path.Join(tree.Mount, name), nil)
	name = strings.TrimPrefix(name, tree.Mount+"/")
	f := r.files[name]
	data, err := text.Decode(f.Data)
	if err != nil {
		data = f.Data
	}
	if edited := edit(string(data)); len(data) > 0 && edited != string(data) {
		f.Data = []byte(edited)
		r.files[name] = f
	}
}

// editNamed edits the file that a field names. A plugin's paths start at whichever kustomization
// uses it, so every file that the path could mean is edited.
func (r *redactor) editNamed(name string, edit func(string) string) {
	if _, beside := r.files[path.Join(r.dir, name)]; beside {
		r.editFile(path.Join(r.dir, name), edit)
		return
	}
	for _, other := range r.files.Paths() {
		if name != "" && path.Base(other) == path.Base(name) {
			r.editFile(other, edit)
		}
	}
}

func (r *redactor) editYAML(data string, visit func(*yaml.Node)) string {
	stream := yamlnode.Parse([]byte(data))
	if stream == nil {
		return redactLines(data)
	}
	before := r.edits
	if yamlnode.Walk(stream, visit); r.edits == before {
		return data
	}
	yamlnode.Walk(stream, func(n *yaml.Node) { n.HeadComment, n.LineComment, n.FootComment = "", "", "" }) // often an old value
	return string(yamlnode.Format(stream.Content...))
}

func (r *redactor) set(n *yaml.Node, value string) {
	if n.Value != value {
		n.Value = value
		r.edits++
	}
}

func (r *redactor) editEmbedded(n *yaml.Node, visit func(*yaml.Node)) {
	if n != nil && n.Kind == yaml.ScalarNode {
		r.set(n, r.editYAML(n.Value, visit))
	}
}

// find redacts what n shows to be secret.
func (r *redactor) find(n *yaml.Node) {
	if strings.Contains(n.Value, "Secret") && (strings.Contains(n.Value, "\n") || yamlnode.Embedded(n) != nil) {
		r.editEmbedded(n, r.find)
	}
	switch kind := yamlnode.Text(n, "kind"); kind {
	case "Secret":
		r.payload(n)
		r.hide(yamlnode.Get(n, "metadata", "annotations", lastApplied))
	case "SecretGenerator":
		r.generator(n)
	}
	for _, generator := range yamlnode.Items(n, "secretGenerator") {
		r.generator(generator)
	}
	if maySelectSecret(yamlnode.Get(n, "target")) {
		r.editEmbedded(yamlnode.Get(n, "patch"), r.payload)
		r.editEmbedded(yamlnode.Get(n, "jsonOp"), r.payload)
		r.editNamed(yamlnode.Text(n, "path"), func(data string) string { return r.editYAML(data, r.payload) })
	}
	if slices.ContainsFunc(yamlnode.Items(n, "targets"), func(target *yaml.Node) bool { return maySelectSecret(yamlnode.Get(target, "select")) }) {
		r.hide(yamlnode.Get(n, "sourceValue"))
	}
}

func maySelectSecret(selector *yaml.Node) bool {
	matches, _ := regexp.MatchString(yamlnode.Text(selector, "kind"), "Secret")
	return selector != nil && matches
}

var payloadPointer = regexp.MustCompile(`^/(data|stringData)(/|$)`)

// payload redacts the values in a Secret, or in either kind of patch for one.
func (r *redactor) payload(n *yaml.Node) {
	r.hide(yamlnode.Get(n, "data"))
	r.hide(yamlnode.Get(n, "stringData"))
	if payloadPointer.MatchString(yamlnode.Text(n, "path")) {
		r.hide(yamlnode.Get(n, "value"))
	}
}

// hide replaces the values under n, and keeps their keys and types.
func (r *redactor) hide(n *yaml.Node) {
	seen := map[*yaml.Node]bool{nil: true}
	for queue := []*yaml.Node{n}; len(queue) > 0; queue = queue[1:] {
		n := queue[0]
		if seen[n] {
			continue
		}
		seen[n], queue = true, append(queue, n.Alias)
		for i, child := range n.Content {
			if yamlnode.IsList(n) || i%2 == 1 && n.Content[i-1].Value != "$patch" {
				queue = append(queue, child)
			}
		}
		switch tag := n.ShortTag(); {
		case n.Kind != yaml.ScalarNode || tag == "!!null" || tag == "!!bool":
		case tag == "!!int":
			r.set(n, "0")
		default:
			n.Tag = "!!str"
			r.set(n, placeholder)
		}
	}
}

func (r *redactor) generator(n *yaml.Node) {
	for _, literal := range yamlnode.Items(n, "literals") {
		if literal.Alias != nil {
			literal = literal.Alias
		}
		if key, _, assigns := strings.Cut(literal.Value, "="); assigns {
			r.set(literal, key+"="+placeholder)
		} else {
			r.hide(literal)
		}
	}
	for _, source := range yamlnode.Items(n, "files") {
		r.editNamed(source.Value[strings.Index(source.Value, "=")+1:], func(string) string { return placeholder + "\n" })
	}
	for _, env := range append(slices.Clone(yamlnode.Items(n, "envs")), yamlnode.String(yamlnode.Text(n, "env"))) {
		r.editNamed(env.Value, redactEnv)
	}
}

var assignment = regexp.MustCompile(`(?m)^[ \t]*[\w.-]{1,40}=[^=\n]`)

// redactEnv keeps only the names of an env file. Any other line could be part of a value.
func redactEnv(data string) string {
	var kept strings.Builder
	for _, start := range assignment.FindAllString(data, -1) {
		name, _, _ := strings.Cut(start, "=")
		kept.WriteString(name + "=" + placeholder + "\n")
	}
	return kept.String()
}

var (
	mentionsSecret = regexp.MustCompile(`kind["']?:\s*["']?Secret|secretGenerator`)
	payloadStart   = regexp.MustCompile(`\b(data|stringData|literals|value|last-applied-configuration)["']?:`)
	keyOrDash      = regexp.MustCompile(`^\s*(- )?([\w.-]+: |[\w.-]{1,40}=\b)?`)
)

// redactLines is for YAML that does not parse. It blanks whatever is written under a key that may
// hold a Secret's values.
func redactLines(data string) string {
	if !mentionsSecret.MatchString(data) {
		return data
	}
	lines, blockIndent := strings.Split(data, "\n"), -1
	for i, line := range lines {
		content := strings.TrimLeft(line, " \t")
		indent := len(line) - len(content)
		switch start := payloadStart.FindStringIndex(line); {
		case strings.TrimSpace(content) == "":
		case blockIndent >= 0 && (indent > blockIndent || strings.HasPrefix(content, "- ") && indent == blockIndent || line[0] == '\t'):
			lines[i] = keyOrDash.FindString(line) + placeholder
		case start == nil:
			blockIndent = -1
		case strings.TrimSpace(line[start[1]:]) != "":
			blockIndent, lines[i] = indent, line[:start[1]]+" "+placeholder
		default:
			blockIndent = indent
		}
	}
	return strings.Join(lines, "\n")
}
