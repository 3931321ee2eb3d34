# Recorded by `kustcheck run --update`. Do not edit.
schema: 1
digest: 459a6a917da7cbaf
outcomes:
- engines: [kubectl@1.24.3, kustomize@v4.5.7, kustomize@v5.8.2, library, reference]
  verdict: pass
