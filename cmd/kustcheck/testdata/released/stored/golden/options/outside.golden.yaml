# Recorded by `kustcheck run --update`. Do not edit.
schema: 1
digest: 198b97cb8ff521bb
outcomes:
- engines: [kubectl@1.24.3, kustomize@v4.5.7, kustomize@v5.8.2, library]
  verdict: unsupported
  notRun: true
- engines: [reference]
  verdict: pass
