# Recorded by `kustcheck run --update`. Do not edit.
schema: 1
digest: 540b18f156fb6286
outcomes:
- engines: [kubectl@1.24.3, kustomize@v4.5.7]
  verdict: unsupported
  error: 'unknown flag: --helm-kube-version'
- engines: [kustomize@v5.8.2, library, reference]
  verdict: pass
