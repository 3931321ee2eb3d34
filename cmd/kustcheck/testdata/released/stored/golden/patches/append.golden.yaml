# Recorded by `kustcheck run --update`. Do not edit.
schema: 1
digest: 1204c24b7cb7a71f
outcomes:
- engines: [kubectl@1.24.3, kustomize@v4.5.7, kustomize@v5.8.2, library]
  verdict: fail
  error: 'add operation does not apply: doc is missing path: "/spec/tolerations/-": missing value'
- engines: [reference]
  verdict: pass
