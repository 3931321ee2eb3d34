package repo

import (
	"bytes"
	"context"
	"fmt"
	"slices"

	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/kube/argocd"
	"github.com/kustcheck/kustcheck/internal/kube/flux"
	"github.com/kustcheck/kustcheck/internal/kube/manifest"
)

// cluster is what one root leads to.
type cluster struct {
	dir     string
	targets []*Target
	// objects are the ConfigMaps, Secrets and sources that have been rendered so far.
	// named has the same without their namespaces.
	objects, named map[flux.Reference]any
	// rendered has the targets whose objects have been read.
	rendered map[*Target]bool
}

func newCluster(dir string) *cluster {
	return &cluster{dir: dir, objects: map[flux.Reference]any{}, named: map[flux.Reference]any{}, rendered: map[*Target]bool{}}
}

// spread renders, wave by wave, the targets that may give more Deployments or variables.
func (f *follower) spread(c *cluster) error {
	for {
		due, ready := f.due(c)
		if len(due) == 0 {
			return nil
		}
		// Each waits for a variable. Some may render one another's, and the rest is not in the repository.
		if len(ready) == 0 {
			renderings, err := f.render(due)
			if err != nil {
				return err
			}
			c.index(slices.Concat(renderings...))
			ready = due
			for _, t := range due {
				f.bindVariables(c, t)
			}
		}
		renderings, err := f.render(ready)
		if err != nil {
			return err
		}
		c.index(slices.Concat(renderings...))
		for i, t := range ready {
			c.rendered[t] = true
			if renderings[i] == nil && t.mentions(mayDeclare) {
				f.giveUpOn(t)
			}
			for _, child := range f.planAll(c, renderings[i], t) {
				f.add(c, child)
			}
		}
	}
}

// due returns the targets that are still to be rendered, and those of them that have all their variables.
func (f *follower) due(c *cluster) (due, ready []*Target) {
	var wanted [][]byte
	waiting := map[*Target]bool{}
	for _, t := range c.targets {
		if c.rendered[t] {
			continue
		}
		for _, reference := range f.bindVariables(c, t) {
			wanted = append(wanted, []byte(reference.Name))
			waiting[t] = true
		}
	}
	slices.SortFunc(wanted, bytes.Compare)
	wanted = slices.CompactFunc(wanted, bytes.Equal)
	matters := func(data []byte) bool {
		return mayDeclare(data) || slices.ContainsFunc(wanted, func(name []byte) bool { return bytes.Contains(data, name) })
	}
	for _, t := range c.targets {
		if c.rendered[t] || t.Deployment.Kind == argocd.SetKind || !t.mentions(matters) {
			continue
		}
		due = append(due, t)
		if !waiting[t] {
			ready = append(ready, t)
		}
	}
	return due, ready
}

// mentions reports whether a test holds for some file that goes into a Target.
func (t *Target) mentions(test func(data []byte) bool) bool {
	for _, p := range t.pieces {
		if p.isGiven && test([]byte(p.output)) {
			return true
		}
	}
	for _, reach := range t.reaches() {
		for name, f := range reach.Entries {
			if f.Directory {
				continue
			}
			if data, _ := reach.Read(name); test(text.Decode(data)) { // a build reports what cannot be read
				return true
			}
		}
	}
	return false
}

// render returns the objects of each target, or nil for one that is skipped or fails.
func (f *follower) render(targets []*Target) ([][]any, error) {
	renderings := make([][]any, len(targets))
	return renderings, f.Runner.Each(f.ctx, len(targets), func(ctx context.Context, i int) error {
		work, skip := targets[i].Work()
		if skip != "" {
			return nil
		}
		outcome, err := f.Builder.Render(ctx, f.Runner, work)
		if err != nil {
			return fmt.Errorf("%s: %w", targets[i].Path, err)
		}
		if outcome.Status == engines.OK {
			renderings[i] = objectsOfInterest(outcome.Output)
		}
		return nil
	})
}

// objectsOfInterest parses only the documents that following has a use for. It returns nil if one is malformed.
func objectsOfInterest(output string) []any {
	objects := []any{}
	for _, doc := range manifest.Split(output) {
		data := []byte(doc)
		if !isNotable(data) && !bytes.Contains(data, []byte("kind: ConfigMap")) && !bytes.Contains(data, []byte("kind: Secret")) {
			continue
		}
		more, err := manifest.ParseObjects("output", data)
		if err != nil {
			return nil
		}
		objects = append(objects, more...)
	}
	return objects
}

func (c *cluster) index(objects []any) {
	for _, doc := range objects {
		references := flux.StandsFor(doc)
		if id := manifest.Identify(doc); id.Group == "" {
			references = append(references, flux.Reference{Kind: id.Kind, Name: id.Name, Namespace: id.Namespace})
		}
		for _, reference := range references {
			c.objects[reference] = doc
			c.named[flux.Reference{Kind: reference.Kind, Name: reference.Name}] = doc
		}
	}
}

// find returns an object that has been rendered, or nil. An object or a reference without a namespace may get any.
func (c *cluster) find(reference flux.Reference) any {
	anywhere := flux.Reference{Kind: reference.Kind, Name: reference.Name}
	for _, doc := range []any{c.objects[reference], c.objects[anywhere], c.named[reference]} {
		if doc != nil {
			return doc
		}
	}
	return nil
}
