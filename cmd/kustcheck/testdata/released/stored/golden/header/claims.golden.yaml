# Recorded by `kustcheck run --update`. Do not edit.
schema: 1
digest: 120dd5873382f9ed
outcomes:
- engines: [kubectl@1.24.3, kustomize@v4.5.7, kustomize@v5.8.2, library, reference]
  verdict: pass
