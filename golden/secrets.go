package golden

import (
	"crypto/sha256"
	"encoding/hex"
	"maps"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/internal/files/tree"
	"github.com/kustcheck/kustcheck/internal/kube/manifest"
	"github.com/kustcheck/kustcheck/internal/kube/secrets"
)

// fingerprints has no key, so that a golden reads the same wherever it is checked.
var fingerprints secrets.Fingerprints

// withheld reports whether only the fingerprint of the output is recorded.
func (r Record) withheld() bool { return r.Seal != "" && r.Accepted == "" }

// withoutSecrets takes the values of Secrets out of the accepted output and the warnings. A change of a value
// still shows, as another fingerprint.
func (r Record) withoutSecrets(c *cases.Case, earlier Record) Record {
	if r.Accepted == "" && r.Warnings == "" {
		return r
	}
	if earlier.Whole && earlier.Seal == "" && r.Accepted == earlier.Accepted && r.Warnings == earlier.Warnings {
		return r // it was found free of them when it was recorded
	}
	files := c.Files
	if c.Operation == cases.Commands { // they can add a Secret
		files = maps.Clone(files)
		for name, f := range tree.FromArchive(r.Accepted + r.Output) {
			files["afterwards/"+name] = f
		}
	}
	known := secrets.Find(files, r.Accepted, r.Output)
	inFiles := len(secrets.Holders(files)) > 0
	rendered := len(secrets.Holders(cases.Tree{"output.yaml": {Data: []byte(r.Accepted + r.Output)}})) > 0
	if !inFiles && !rendered {
		return r
	}
	r.Warnings = known.Redact(r.Warnings)
	docs, err := manifest.Parse("the output", []byte(r.Accepted))
	readable := err == nil && !c.Operation.ChangesFiles()
	if r.Accepted == "" || readable && known.Hide(r.Accepted) == r.Accepted && manifest.Equal(known.Mask(docs), docs) {
		return r
	}
	r.Seal = seal(c, r.Accepted)
	switch {
	case r.Seal == earlier.Seal:
		r.Accepted = earlier.Accepted
	case readable:
		r.Accepted = masked(known, docs)
	default:
		r.Accepted = ""
	}
	return r
}

// seal identifies an accepted output. Every run computes it, so it is slow only where that protects something:
// the content that a case pins is in the case itself, whose digest is as quick to test a guess against.
func seal(c *cases.Case, output string) string {
	if !pinsContent(c) {
		return fingerprints.Seal(output)
	}
	sum := sha256.Sum256([]byte(output))
	return hex.EncodeToString(sum[:8])
}

// masked returns documents as YAML with fingerprints, or "" if a value lies where none can be put, as
// in a Secret that a ConfigMap holds as text.
func masked(known *secrets.Known, docs []any) string {
	docs = fingerprints.Mask(known, docs)
	content, err := manifest.Encode(docs)
	if err != nil || secrets.Blank(manifest.Inline(secrets.Mask(docs))) != secrets.Blank(manifest.Inline(docs)) {
		return ""
	}
	return string(content)
}
