package flux

import (
	"bytes"
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/kustcheck/kustcheck/internal/kube/manifest"
)

// GeneratorGroup is the API group of an ArtifactGenerator, and GeneratedKind the kind of the sources that one makes.
const (
	GeneratorGroup = "source.extensions.fluxcd.io"
	GeneratedKind  = "ExternalArtifact"
)

// Generator is the spec of an ArtifactGenerator, which copies files of other sources into artifacts of its own.
type Generator struct {
	Sources   []struct{ Alias, Kind, Name, Namespace string }
	Artifacts []struct {
		Name string
		Copy []struct {
			From, To, Strategy string
			Exclude            []string
		}
	}
}

// ParseGenerator reads an ArtifactGenerator. What it cannot read is left out, and makes no artifact.
func ParseGenerator(doc any) Generator {
	var object struct{ Spec Generator }
	_ = manifest.Decode(doc, &object)
	return object.Spec
}

// StandsFor returns the sources that a document is or makes.
func StandsFor(doc any) (sources []Reference) {
	id := manifest.Identify(doc)
	switch id.Group {
	case SourceGroup:
		sources = append(sources, Reference{Kind: id.Kind, Name: id.Name, Namespace: id.Namespace})
	case GeneratorGroup:
		for _, artifact := range ParseGenerator(doc).Artifacts {
			sources = append(sources, Reference{Kind: GeneratedKind, Name: artifact.Name, Namespace: id.Namespace})
		}
	}
	return sources
}

// MayHoldSource reports, without parsing it, whether a file could hold such a document.
func MayHoldSource(data []byte) bool {
	return bytes.Contains(data, []byte(SourceGroup+"/v")) || bytes.Contains(data, []byte(GeneratorGroup+"/v"))
}

// Excerpt is an artifact that holds whole directories of one source, which lie to each other as they do there.
type Excerpt struct {
	Source Reference
	// Top is the directory of the source that becomes the artifact's top, and Dirs are those that are copied.
	Top  string
	Dirs []string
}

// ErrNoExcerpt says that an artifact is put together in some other way.
var ErrNoExcerpt = errors.New("is not a plain copy of directories of one source")

// Excerpt returns the artifact with a name.
func (g Generator) Excerpt(name string) (Excerpt, error) {
	var excerpt Excerpt
	var alias string
	for _, artifact := range g.Artifacts {
		if artifact.Name != name {
			continue
		}
		for _, rule := range artifact.Copy {
			source, dir, top, isPlain := copiedDirectory(rule.From, rule.To)
			asksMore := len(rule.Exclude) > 0 || !slices.Contains([]string{"", "Overwrite"}, rule.Strategy)
			if !isPlain || asksMore || alias != "" && (source != alias || top != excerpt.Top) {
				return Excerpt{}, ErrNoExcerpt
			}
			alias, excerpt.Top = source, top
			excerpt.Dirs = append(excerpt.Dirs, dir)
		}
	}
	for _, source := range g.Sources {
		if "@"+source.Alias == alias {
			excerpt.Source = Reference{Kind: source.Kind, Name: source.Name, Namespace: source.Namespace}
			return excerpt, nil
		}
	}
	return Excerpt{}, ErrNoExcerpt
}

// copiedDirectory reads a rule such as "@repo/apps/base/**" to "@artifact/base/". top is then /apps.
func copiedDirectory(from, to string) (alias, dir, top string, isPlain bool) {
	from, takesAll := strings.CutSuffix(from, "/**")
	to, isInside := strings.CutPrefix(to, "@artifact/")
	alias, dir, _ = strings.Cut(from, "/")
	dir = path.Join("/", dir)
	top, keepsName := strings.CutSuffix(dir, strings.TrimSuffix(path.Join("/", to), "/"))
	return alias, dir, path.Join("/", top), takesAll && isInside && keepsName && !strings.ContainsAny(dir, `*?[{\`)
}
