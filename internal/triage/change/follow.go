package change

import (
	"cmp"
	"regexp"

	"github.com/kustcheck/kustcheck/internal/kube/manifest"
)

// withoutReferences returns the changed fields but for the references that only follow renames, and counts those.
func (s Set) withoutReferences() (rest []manifest.Change, references map[*rename]int) {
	f := newFollower(s.renames)
	if len(f.renames) == 0 {
		return s.fields, nil
	}
	holders := map[manifest.ID]any{}
	for _, doc := range s.from {
		holders[manifest.Identify(doc)] = doc
	}
	references = map[*rename]int{}
	for _, field := range s.fields {
		followed := f.followedBy(field, holders[field.Resource])
		if followed == nil {
			rest = append(rest, field)
		}
		for _, r := range followed {
			references[r]++
		}
	}
	return rest, references
}

// follower finds the rename that a changed field follows.
type follower struct {
	names directory
	// renames has each by its old identity and, if that has a hash, by that without its kind too.
	renames map[manifest.ID]*rename
}

func newFollower(renames []*rename) follower {
	f := follower{names: directory{}, renames: map[manifest.ID]*rename{}}
	for _, r := range renames {
		if !r.shown() { // the references would vanish with it
			continue
		}
		f.add(r.from, r)
		if isHashed(r.from.Name) {
			f.add(manifest.ID{Namespace: r.from.Namespace, Name: r.from.Name}, r)
		}
	}
	return f
}

func (f follower) add(id manifest.ID, r *rename) {
	f.names.add(id)
	f.renames[id] = r
}

func (f follower) renameOf(target manifest.ID) *rename {
	if id, found := f.names.find(target); found {
		return f.renames[id]
	}
	return nil
}

// followedBy returns the renames that together make up a change to holder, or nil.
func (f follower) followedBy(c manifest.Change, holder any) []*rename {
	from, fromIsText := c.From.(string)
	to, toIsText := c.To.(string)
	if !fromIsText || !toIsText {
		return nil
	}
	at, value := siteAt(holder, c.Path)
	if value != c.From || at.key == "image" {
		return nil
	}
	references := at.references(from)
	for _, ref := range references {
		if r := f.renameOf(ref.target); r != nil && r.to.Name == to {
			return []*rename{r}
		}
	}
	switch {
	case references != nil:
		return nil
	case at.key == "namespace":
		return f.followedByNamespace(at, from, to)
	}
	return f.followedInText(at.holder.Namespace, from, to)
}

// followedByNamespace is for the namespace beside the name in a reference. It follows the resource that
// moves, or the Namespace that is renamed.
func (f follower) followedByNamespace(at site, from, to string) []*rename {
	at.key = "name"
	for _, ref := range at.references(manifest.Text(at.fields, "name")) {
		if r := f.renameOf(ref.target); r != nil && r.from.Namespace == from && r.to.Namespace == to {
			return []*rename{r}
		}
		if r := f.renameOf(manifest.ID{Kind: "Namespace", Name: from}); r != nil && r.to.Name == to {
			return []*rename{r}
		}
	}
	return nil
}

// hashedInText matches a word up to a hash suffix. The name is some end of that.
var hashedInText = regexp.MustCompile(`\S*?-[` + manifest.HashAlphabet + `]{10}\b`)

// maxName is the length of the longest name that Kubernetes takes.
const maxName = 253

// followedInText finds generated names anywhere, as vars, replacements and
// custom field specs put them. A name with its hash is there by no coincidence.
func (f follower) followedInText(namespace, from, to string) []*rename {
	var followed []*rename
	counted := map[*rename]bool{}
	renamed := hashedInText.ReplaceAllStringFunc(from, func(word string) string {
		for start := max(0, len(word)-maxName); start < len(word); start++ {
			name := word[start:]
			r := cmp.Or(f.renameOf(manifest.ID{Namespace: namespace, Name: name}), f.renameOf(manifest.ID{Name: name}))
			if r == nil {
				continue
			}
			if !counted[r] {
				counted[r] = true
				followed = append(followed, r)
			}
			return word[:start] + r.to.Name
		}
		return word
	})
	if renamed != to {
		return nil
	}
	return followed
}
