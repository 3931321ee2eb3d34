# Recorded by `kustcheck run --update`. Do not edit.
schema: 1
digest: 9d188018ebeac2e6
outcomes:
- engines: [kubectl@1.24.3, kustomize@v4.5.7, kustomize@v5.8.2, library]
  verdict: unsupported
  notRun: true
- engines: [reference]
  verdict: pass
