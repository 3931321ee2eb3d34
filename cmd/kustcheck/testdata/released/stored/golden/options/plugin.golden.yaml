# Recorded by `kustcheck run --update`. Do not edit.
schema: 1
digest: 36b44cc1a4cecd23
outcomes:
- engines: [kubectl@1.24.3]
  verdict: fail
- engines: [kustomize@v4.5.7, kustomize@v5.8.2, library, reference]
  verdict: pass
