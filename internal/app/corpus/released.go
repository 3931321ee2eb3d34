package corpus

import (
	"embed"
	"path"
	"strings"

	"github.com/kustcheck/kustcheck/cases"
)

// released holds what a user's own goldens of the built-in corpus need, if kustcheck's first release recorded them:
// a line with the ID and digest of each of its cases, and its text of those that were revised since.
//
//go:embed released
var released embed.FS

func releasedDigests() map[string]string {
	list, _ := released.ReadFile("released/digests.txt") // it is embedded
	digests := map[string]string{}
	for line := range strings.Lines(string(list)) {
		id, digest, _ := strings.Cut(strings.TrimSpace(line), " ")
		digests[id] = digest
	}
	return digests
}

func releasedCase(current *cases.Case) (*cases.Case, error) {
	content, err := released.ReadFile(path.Join("released", current.ID+cases.Extension))
	if err != nil {
		return nil, err
	}
	return cases.Parse(current.ID, current.Path, content)
}

// matchRelease keeps a gate passing, and verifying, on goldens that the first release recorded of the built-in
// corpus. It puts back each revised case as it was recorded, and notes the added ones.
func (c *Corpus) matchRelease() error {
	digests := releasedDigests()
	added := map[string]bool{}
	updatedSince := false
	for i, each := range c.Cases {
		stored, first, now := c.Store[each.ID].Digest, digests[each.ID], each.Digest()
		switch {
		case now == first:
		case now == stored:
			updatedSince = true
		case first == "" && stored == "":
			added[each.ID] = true
		case first == stored:
			old, err := releasedCase(each)
			if err != nil {
				return err
			}
			c.Cases[i] = old
		}
	}
	if !updatedSince {
		c.Added = added
	}
	return nil
}
