# Recorded by `kustcheck run --update`. Do not edit.
schema: 1
digest: 684623bf3b0ad5b8
outcomes:
- engines: [kubectl@1.24.3, kustomize@v4.5.7, kustomize@v5.8.2, library, reference]
  verdict: crash
  error: 'panic: runtime error: index out of range [0] with length 0 (in accumulator.makeNameToApiMap)'
