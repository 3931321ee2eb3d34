package crash

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/kustcheck/kustcheck/internal/exec/proc"
	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/files/tree"
	"github.com/kustcheck/kustcheck/internal/kube/secrets"
	"github.com/kustcheck/kustcheck/internal/reference/build"
	"github.com/kustcheck/kustcheck/internal/triage/failure"
)

// Scene is a build whose process died, and how to start more processes like it.
type Scene struct {
	Request build.Request
	// Shown is the Watch's.
	Shown map[string][]byte
	// Dir and Env are the process's. Files under Dir are named relative to it.
	Dir    string
	Env    []string
	Limits proc.Limits
}

var (
	// ErrOurs says that kustcheck's own code is at fault, and not the input.
	ErrOurs = errors.New("kustcheck itself crashed: this is a bug in kustcheck, and no fault of the input")
	// ErrUnexplained says that nothing ties the death to a part of the input.
	ErrUnexplained = errors.New("the cause was not found")
)

const (
	// searchTime bounds the trials. Small inputs need a second or two.
	searchTime = 30 * time.Second
	// smallInput is too little to need much memory for a good reason.
	smallInput = 64 << 10
	maxPlaces  = 4
)

// Explain words a death as an error that names the file and the field. reported is the Death that the
// process reported, or nil if it ran out of memory or stack before it could.
func (s Scene) Explain(ctx context.Context, reported *Death) (string, error) {
	switch {
	case reported != nil && reported.isOurs():
		return "", ErrOurs
	case reported != nil && reported.Place != nil:
		return s.describe(reported, []Place{*reported.Place}), nil
	}
	command, err := trials.Command()
	if err != nil {
		return "", err
	}
	// A trial that has to be ended leaves its clones and helm's files behind.
	temp, err := os.MkdirTemp("", "kustcheck-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(temp)
	command.Dir = s.Dir
	command.Env = append(slices.Clone(s.Env), "TMPDIR="+temp, "TMP="+temp)
	pool := proc.NewPool(command)
	defer pool.Close()
	limited, cancel := context.WithTimeout(ctx, searchTime)
	defer cancel()
	message, err := s.explain(&trier{ctx: limited, pool: pool, limits: s.Limits}, reported)
	if ctx.Err() != nil {
		return "", ctx.Err()
	}
	return message, err
}

func (s Scene) explain(t *trier, reported *Death) (string, error) {
	whole := trial{Request: s.Request, Shown: s.Shown}
	// A plugin may do anything, and must not be run on a config that its user did not write.
	o := &whole.Request.Options
	o.Helm = o.Helm || o.Plugins
	o.Plugins = false

	again := t.run(whole).Death
	switch {
	case reported != nil && (again == nil || again.signature() != reported.signature()):
		return s.describe(reported, nil), nil
	case again == nil:
		return "", ErrUnexplained
	case again.isOurs() || diesOnlyExtended(t, whole):
		return "", ErrOurs
	case again.Place != nil:
		return s.describe(again, []Place{*again.Place}), nil
	}
	found := search{trier: t, whole: whole, death: again, files: map[string]*part{}}
	found.prune()
	places := found.blame()
	size := 0
	for _, file := range found.reached() {
		size += len(file.content())
	}
	switch {
	case again.Kind == Exhausts && (t.err != nil || size > smallInput):
		return "", ErrUnexplained
	case t.err != nil:
		places = nil
	}
	return s.describe(again, places), nil
}

// diesOnlyExtended reports whether stock kustomize builds what died with the reference engine's appends.
func diesOnlyExtended(t *trier, whole trial) bool {
	whole.Request.Strict = true
	return t.run(whole).Built
}

// describe words a death. Without places, it says what the stack and the last read show.
func (s Scene) describe(d *Death, places []Place) string {
	mask := Masker(s.Request, d.Read, s.Shown)
	what := fmt.Sprintf("kustomize %s", d.Kind)
	switch {
	case len(places) == 0:
	case places[0].Field == "" && places[0].Line == 0:
		what += " on this file"
	default:
		what += " here"
	}
	if cause := d.cause(); cause != "" {
		what += ": " + mask(cause)
	}
	if site := d.site().name(); site != "" && d.Kind != Exhausts {
		what += ", in " + site
	}
	if len(places) == 0 {
		return what + "\n" + s.Whereabouts(d)
	}
	lines := []string{s.name(places[0], mask) + ": " + what}
	for _, place := range places[1:min(len(places), maxPlaces)] {
		lines = append(lines, "together with "+s.name(place, mask))
	}
	return strings.Join(lines, "\n")
}

// Whereabouts says which field a build was applying, and which file it had read last.
func (s Scene) Whereabouts(d *Death) string {
	last := "it had read no file"
	if d.Last != "" {
		last = "the last file that it read is " + s.name(Place{File: d.Last}, nil)
	}
	if step := d.step(); step != "" {
		return "it was working on " + step + ", and " + last
	}
	return last
}

func (s Scene) name(p Place, mask func(string) string) string {
	name := p.File
	if dir, err := tree.DiskPath(filepath.Clean(s.Dir)); err == nil {
		name = strings.TrimPrefix(name, tree.HostPath(dir)+string(os.PathSeparator))
	}
	name = filepath.ToSlash(name)
	if p.Line > 0 {
		name += fmt.Sprintf(":%d", p.Line)
	}
	if p.Field != "" {
		name += ": " + mask(p.Field)
	}
	return name
}

// quotation is where a message starts to quote the input, which a chart or a plugin may have made,
// so that no mask could know its Secrets.
var quotation = regexp.MustCompile("(?s)[\\s:,]*([\"'`\n]|\\b(map|node contents|value)[\\[:]|\\{[^}]).*")

func (d *Death) cause() string {
	if d.FromRuntime {
		return d.Message
	}
	message := failure.LogPrefix.ReplaceAllString(d.Message, "")
	return text.Head(quotation.ReplaceAllString(message, ""), 200)
}

// Masker returns a function that takes the values of a build's Secrets out of a text.
func Masker(r build.Request, read []string, shown map[string][]byte) func(string) string {
	files := tree.Tree{}
	for _, name := range read {
		files[strings.TrimPrefix(filepath.ToSlash(name), "/")] = tree.File{Data: contentOf(name, shown)}
	}
	var texts []string
	for _, e := range editsOf(r) {
		texts = append(texts, string(e.data))
	}
	return secrets.Find(files, texts...).Redact
}

// steps name what kustomize is working on by a part of a function's name. The innermost call decides.
var steps = []struct{ function, field string }{
	{function: "AnnotationsTransformer", field: "commonAnnotations"},
	{function: "ConfigMapGenerator", field: "configMapGenerator"},
	{function: "HelmChartInflationGenerator", field: "helmCharts"},
	{function: "ImageTagTransformer", field: "images"},
	{function: "LabelTransformer", field: "labels"},
	{function: "NamespaceTransformer", field: "namespace"},
	{function: "PatchJson6902Transformer", field: "patchesJson6902"},
	{function: "PatchStrategicMergeTransformer", field: "patchesStrategicMerge"},
	{function: "PatchTransformer", field: "patches"},
	{function: "PrefixTransformer", field: "namePrefix"},
	{function: "ReplacementTransformer", field: "replacements"},
	{function: "ReplicaCountTransformer", field: "replicas"},
	{function: "SecretGenerator", field: "secretGenerator"},
	{function: "SuffixTransformer", field: "nameSuffix"},
	{function: "LoadConfigFromCRDs", field: "crds"},
	{function: "MakeTransformerConfig", field: "configurations"},
	{function: "ResolveVars", field: "vars"},
	{function: "FixBackReferences", field: "the references between resources"},
	{function: "runGenerators", field: "generators"},
	{function: "runTransformers", field: "transformers"},
	{function: "runValidators", field: "validators"},
	{function: "accumulateComponents", field: "components"},
	{function: "accumulateResources", field: "resources"},
}

func (d *Death) step() string {
	for _, f := range frames(d.Trace) {
		for _, step := range steps {
			if strings.Contains(f.function, step.function) {
				return step.field
			}
		}
	}
	return ""
}
