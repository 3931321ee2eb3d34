package secrets

import (
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/kustcheck/kustcheck/internal/kube/manifest"
	"github.com/kustcheck/kustcheck/internal/kube/yamlnode"
)

// lastApplied is where kubectl apply keeps a copy of the whole object.
const lastApplied = "kubectl.kubernetes.io/last-applied-configuration"

// form says how a place holds values.
type form int

const (
	plain      form = iota // each scalar under the node
	encoded                // each scalar under the node, which may be base64
	literal                // the node is KEY=VALUE
	objectCopy             // the node is a whole object as a string
	envFile                // each line of the source is KEY=VALUE
	wholeFile              // the source is one value
	malformed              // the rest of a document that does not parse, such as a Helm template
	mention                // no value, but the source or the node declares a Secret
)

// place is where values of a Secret are written.
type place struct {
	form   form
	source *source
	node   *yaml.Node
	rest   string // for malformed
	// doubtful is set if nothing ties the values to a Secret. They are hidden in messages, and left alone elsewhere.
	doubtful bool
	// salt names a value in an object of kind Secret, in words that stay the same when the value
	// changes. Snapshots fingerprint exactly the places that have one.
	salt *string
}

// scope is what the walker knows about the YAML around a node.
type scope struct {
	source *source
	// dir is where relative paths start.
	dir string
	// patch is set in YAML that may be applied to a Secret, whatever kind it gives itself.
	patch bool
	// guessing is the walker's, so that a stream is visited again if that changes.
	guessing bool
}

// stream reports the places in a source.
func (w *walker) stream(at scope) {
	text := at.source.text
	at.guessing = w.guessing
	if w.visited[at] || !at.patch && !anyMayHold(text) {
		return
	}
	w.visited[at] = true
	if declaresSecret(text) {
		w.found(place{form: mention, source: at.source})
	}
	docs := []string{text}
	if w.certainOnly || at.source.parse(text) == nil {
		docs = split(text)
	}
	for _, doc := range docs {
		if w.certainOnly && !at.patch && !plainlyHolds(doc) {
			continue
		}
		if stream := at.source.parse(doc); stream != nil {
			for _, root := range stream.Content {
				// Bare text, such as "echo ${secret}", parses to itself, and holds no YAML.
				if root.Kind != yaml.ScalarNode || root.Style != 0 {
					w.walk(at, root)
				}
			}
			continue
		}
		tied := at.patch || declaresSecret(doc)
		if start := valuesStart.FindStringIndex(doc); start != nil && (tied || plainlyHolds(doc)) {
			w.found(place{form: malformed, source: at.source, rest: doc[start[1]:], doubtful: !tied})
		}
	}
}

// valuesStart is where values may begin in a document that is too malformed to tell.
var valuesStart = regexp.MustCompile(`(?i)(data|literals|value)["']?:`)

// walk reports the places at and under n. It is the one definition of where a Secret's values are.
func (w *walker) walk(at scope, n *yaml.Node) {
	mayBeYAML := strings.ContainsAny(n.Value, "\n{") && (n.Style != 0 || !w.certainOnly) // an inline patch or config
	if mayBeYAML && anyMayHold(n.Value) {
		w.stream(scope{source: w.embedded(at.source, n), dir: at.dir})
	}
	if len(n.Content) == 0 {
		return
	}
	if yamlnode.IsMap(n) {
		isSecret := at.patch || w.isKind(n, "Secret")
		if isSecret {
			w.payload(at, n)
		}
		w.generators(at, n)
		w.patches(at, n)
		if !w.certainOnly {
			w.appliedCopy(at, n, isSecret)
			w.annotatedCopies(at, n, isSecret)
			w.assignments(at, n)
		}
	}
	// The items of a SecretList have no kind of their own.
	at.patch = !w.certainOnly && (at.patch || w.isKind(n, "SecretList"))
	for _, child := range n.Content {
		w.walk(at, child)
	}
}

// payload reports the data and stringData of a Secret, or of a merge patch for one.
func (w *walker) payload(at scope, secret *yaml.Node) {
	stem, _ := manifest.SplitHash(yamlnode.Text(secret, "metadata", "name"))
	for key, form := range map[string]form{"data": encoded, "stringData": plain} {
		for _, field := range w.fields(secret, key) {
			report := func(value *yaml.Node, salt string, doubtful bool) {
				p := place{form: form, source: at.source, node: value, doubtful: doubtful}
				if field.Key.Value == key && yamlnode.Text(secret, "kind") == "Secret" {
					p.salt = &salt
				}
				w.found(p)
			}
			values := yamlnode.Resolve(field.Value)
			if !yamlnode.IsMap(values) {
				report(values, stem, false)
				continue
			}
			for entry := range slices.Chunk(values.Content, 2) {
				report(entry[1], stem+"/"+entry[0].Value, entry[0].Value == "$patch")
			}
		}
	}
}

// appliedCopy reports kubectl's copy of a Secret, or of an object that holds one.
func (w *walker) appliedCopy(at scope, object *yaml.Node, isSecret bool) {
	copied := yamlnode.Get(object, "metadata", "annotations", lastApplied)
	if copied == nil {
		return
	}
	has := func(word string) bool { return strings.Contains(copied.Value, `"`+word+`"`) }
	holdsSecret := has("Secret") && (has("data") || has("stringData"))
	if !isSecret && !holdsSecret {
		return
	}
	p := place{form: objectCopy, source: at.source, node: copied}
	if copied.ShortTag() == "!!str" && (holdsSecret || yamlnode.Text(object, "kind") == "Secret") {
		p.salt = new(lastApplied)
	}
	w.found(p)
	w.stream(scope{source: w.embedded(at.source, copied), dir: at.dir, patch: isSecret})
}

// annotatedCopies reports the copies of itself that other tools, such as kapp, keep in a Secret's annotations.
func (w *walker) annotatedCopies(at scope, object *yaml.Node, isSecret bool) {
	if !isSecret {
		return
	}
	for _, annotation := range leaves(yamlnode.Get(object, "metadata", "annotations")) {
		if payloadKey.MatchString(annotation.Value) {
			w.stream(scope{source: w.embedded(at.source, annotation), dir: at.dir, patch: true})
		}
	}
}

var payloadKey = regexp.MustCompile(`\b(data|stringData)"?:`)

// generators reports the inputs of a SecretGenerator config, or of a kustomization's secretGenerator.
func (w *walker) generators(at scope, n *yaml.Node) {
	if w.isKind(n, "SecretGenerator") {
		w.generator(at, n)
	}
	for _, field := range w.fields(n, "secretGenerator") {
		list := field.Value
		if !w.certainOnly {
			list = yamlnode.Resolve(list)
		}
		w.found(place{form: mention, source: at.source, node: list})
		w.generator(at, list) // the dash may be missing
		for _, generator := range list.Content {
			w.generator(at, generator)
		}
	}
}

func (w *walker) generator(at scope, n *yaml.Node) {
	for _, field := range w.fields(n, "literals") {
		w.found(place{form: mention, source: at.source, node: field.Value})
	}
	for _, pair := range w.scalars(n, "literals") {
		w.found(place{form: literal, source: at.source, node: pair})
	}
	for _, name := range w.scalars(n, "envs", "env") {
		for _, file := range w.named(at.dir, name.Value) {
			w.found(place{form: envFile, source: file})
		}
	}
	for _, entry := range w.scalars(n, "files") {
		name := entry.Value[strings.Index(entry.Value, "=")+1:] // after any KEY=
		for _, file := range w.named(at.dir, name) {
			w.found(place{form: wholeFile, source: file})
		}
	}
}

// patches follows an entry of patches, or a plugin config, whose target may be a Secret.
func (w *walker) patches(at scope, n *yaml.Node) {
	if !slices.ContainsFunc(w.fields(n, "target"), func(target yamlnode.Field) bool { return w.maySelectSecret(target.Value) }) {
		return
	}
	defer w.guess(!slices.ContainsFunc(w.fields(n, "target"), func(target yamlnode.Field) bool { return w.isKind(target.Value, "Secret") }))()
	inline := w.scalars(n, "patch")
	if !w.certainOnly {
		inline = append(inline, w.scalars(n, "jsonOp")...)
	}
	for _, patch := range inline {
		w.stream(scope{source: w.embedded(at.source, patch), dir: at.dir, patch: true})
	}
	for _, name := range w.scalars(n, "path") {
		for _, file := range w.named(at.dir, name.Value) {
			w.stream(scope{source: file, dir: at.dir, patch: true})
		}
	}
}

// assignments reports what an operation of a JSON patch, or a replacement, may put into a Secret.
func (w *walker) assignments(at scope, n *yaml.Node) {
	if slices.ContainsFunc(w.scalars(n, "path"), isPayloadPointer) {
		for _, field := range w.fields(n, "value") {
			w.found(place{form: encoded, source: at.source, node: field.Value, doubtful: !at.patch})
		}
	}
	defer w.guess(true)()
	for _, field := range w.fields(n, "sourceValue") {
		tied := slices.ContainsFunc(yamlnode.All(n, "targets", "select"), w.maySelectSecret)
		w.found(place{form: encoded, source: at.source, node: field.Value, doubtful: !tied})
	}
}

func isPayloadPointer(pointer *yaml.Node) bool {
	return strings.HasPrefix(pointer.Value, "/data") || strings.HasPrefix(pointer.Value, "/stringData")
}

// maySelectSecret reads a selector's kind as kustomize does: it is a regular expression, and may be left out.
func (w *walker) maySelectSecret(selector *yaml.Node) bool {
	if w.certainOnly {
		return w.isKind(selector, "Secret")
	}
	kinds := w.scalars(selector, "kind")
	return yamlnode.IsMap(yamlnode.Resolve(selector)) && len(kinds) == 0 || slices.ContainsFunc(kinds, func(kind *yaml.Node) bool {
		matches, _ := regexp.MatchString(kind.Value, "Secret")
		return matches
	})
}

func (w *walker) isKind(n *yaml.Node, kind string) bool {
	if w.certainOnly {
		return slices.ContainsFunc(w.scalars(n, "kind"), func(value *yaml.Node) bool { return value.Value == kind })
	}
	return slices.ContainsFunc(w.fields(n, "kind"), func(f yamlnode.Field) bool { return strings.EqualFold(yamlnode.Text(f.Value), kind) })
}

// fields matches a key in any case, even in a resource: a value under a misspelt key is still secret.
func (w *walker) fields(n *yaml.Node, key string) []yamlnode.Field {
	return slices.DeleteFunc(yamlnode.Settings(n, key), func(f yamlnode.Field) bool { return w.certainOnly && f.Indirect })
}

// scalars returns the values at any depth under some keys of a mapping.
func (w *walker) scalars(n *yaml.Node, keys ...string) []*yaml.Node {
	var found []*yaml.Node
	for _, key := range keys {
		for _, field := range w.fields(n, key) {
			found = append(found, leaves(field.Value)...)
		}
	}
	return found
}

// leaves returns the scalars at and under n, through aliases, without keys and nulls.
func leaves(n *yaml.Node) []*yaml.Node {
	var found []*yaml.Node
	seen := map[*yaml.Node]bool{nil: true}
	for queue := []*yaml.Node{n}; len(queue) > 0; queue = queue[1:] {
		next := yamlnode.Resolve(queue[0])
		if seen[next] {
			continue
		}
		seen[next] = true
		if next.Kind == yaml.ScalarNode && next.ShortTag() != "!!null" {
			found = append(found, next)
		}
		for i, child := range next.Content {
			if yamlnode.IsList(next) || i%2 == 1 {
				queue = append(queue, child)
			}
		}
	}
	return found
}

// cutLiteral splits KEY=VALUE. Anything else, such as the end of some base64, may be all value.
func cutLiteral(pair string) (prefix, value string) {
	key, value, found := strings.Cut(pair, "=")
	if !found || value != "" && strings.Trim(value, "=") == "" {
		return "", pair
	}
	return key + "=", value
}
