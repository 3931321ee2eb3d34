package secrets_test

import (
	"testing"

	"github.com/kustcheck/kustcheck/internal/files/tree"
	"github.com/kustcheck/kustcheck/internal/kube/manifest"
	"github.com/kustcheck/kustcheck/internal/kube/secrets"
)

// FuzzUses holds that the walker ends on any file, and that masking keeps every document.
func FuzzUses(f *testing.F) {
	for _, seed := range []string{
		"kind: Job\nscript: echo ${secret}\n",
		"kind: Job\nscript: |\n  oc get secret {a}\n  done\n",
		"echo ${secret}",
		`"'{secret}'"`,
		"&a {kind: Secret, data: *a, <<: *a}",
		"patches: [{target: {}, path: f.yaml}, {target: {kind: Secret}, patch: 'text {secret}'}]",
		"secretGenerator: [{literals: [a=b], envs: [f.yaml], files: [k=f.yaml]}]",
		"kind: Secret\nmetadata: {annotations: {kubectl.kubernetes.io/last-applied-configuration: 'a {secret}'}}",
		"kind: SecretList\nitems: [{stringData: {a: b}}]\n---\nkind: Secret\ndata: {{ .Values }}",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, content string) {
		files := tree.FromStrings(map[string]string{"f.yaml": content})
		secrets.Holders(files)
		secrets.Locate(secrets.Redact(files))
		known := secrets.Find(files, content)
		known.Redact(content)
		if docs, err := manifest.Parse("f.yaml", []byte(content)); err == nil && len(known.Mask(docs)) != len(docs) {
			t.Errorf("masking %q changes the number of documents", content)
		}
	})
}
