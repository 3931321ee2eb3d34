// Package secrets keeps the values of Secrets out of reports.
package secrets

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"regexp"
	"strings"

	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/files/tree"
	"github.com/kustcheck/kustcheck/internal/kube/manifest"
)

// lastApplied is where kubectl apply keeps a copy of the whole object.
const lastApplied = "kubectl.kubernetes.io/last-applied-configuration"

// key lives and dies with the process, so that nobody can test a guess against a mask.
var key = []byte(rand.Text())

// Mask returns parsed documents with a mask in place of each value of a Secret's data and
// stringData, and of its last-applied-configuration. It does not change its argument.
//
// Within one process equal values get equal masks, so masked documents differ exactly where the real
// ones do. Masks from different processes have nothing in common.
func Mask(docs []any) []any {
	masked := manifest.Clone(docs).([]any)
	masker(mask).within(masked)
	return masked
}

// masker returns what stands in for a value. place says where the value is, in words that stay the
// same when it changes.
type masker func(place string, value any) string

// within also finds the Secrets that other objects hold, such as the items of a List.
func (m masker) within(v any) {
	switch v := v.(type) {
	case []any:
		for _, item := range v {
			m.within(item)
		}
	case map[string]any:
		if v["kind"] == "Secret" {
			m.values(v, "data")
			m.values(v, "stringData")
		}
		for _, field := range v {
			m.within(field)
		}
		annotations, _ := manifest.Field(v, "metadata", "annotations").(map[string]any)
		if copied, ok := annotations[lastApplied].(string); ok && (v["kind"] == "Secret" || holdsSecret(copied)) {
			annotations[lastApplied] = m(lastApplied, copied)
		}
	}
}

func holdsSecret(copied string) bool {
	return strings.Contains(copied, `"Secret"`) && (strings.Contains(copied, `"data"`) || strings.Contains(copied, `"stringData"`))
}

func (m masker) values(secret map[string]any, field string) {
	stem, _ := manifest.SplitHash(manifest.Text(secret, "metadata", "name"))
	switch values := secret[field].(type) {
	case nil:
	case map[string]any:
		for name, value := range values {
			if value != nil {
				values[name] = m(stem+"/"+name, value)
			}
		}
	default:
		secret[field] = m(stem, values)
	}
}

func mask(_ string, value any) string {
	mac := hmac.New(sha256.New, key)
	mac.Write([]byte(manifest.Inline(value)))
	return fmt.Sprintf("(masked %x)", mac.Sum(nil)[:8])
}

// secretMention errs toward refusing: it also finds templates, inline patches and broken YAML.
var secretMention = regexp.MustCompile(`(?i)\bkind["']?\s*:\s*["']?Secret(Generator)?\b|\bsecretGenerator["']?\s*:`)

// Holders names the files that hold the value of a Secret.
func Holders(files tree.Tree) []string {
	var names []string
	for _, name := range files.Paths() {
		if data, err := text.Decode(files[name].Data); err == nil && secretMention.Match(data) {
			names = append(names, name)
		}
	}
	return names
}
