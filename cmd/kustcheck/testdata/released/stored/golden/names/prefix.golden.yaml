# Recorded by `kustcheck run --update`. Do not edit.
schema: 1
digest: c8998540b2e38e8d
outcomes:
- engines: [kubectl@1.24.3, kustomize@v4.5.7, kustomize@v5.8.2, library, reference]
  verdict: pass
