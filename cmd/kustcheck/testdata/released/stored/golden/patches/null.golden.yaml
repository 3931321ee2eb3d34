# Recorded by `kustcheck run --update`. Do not edit.
schema: 1
digest: bc964a9c8cf919f4
outcomes:
- engines: [kubectl@1.24.3, kustomize@v4.5.7]
  verdict: pass
- engines: [kustomize@v5.8.2, library, reference]
  verdict: fail
  output: |
    apiVersion: v1
    data:
      k: v
    kind: ConfigMap
    metadata:
      creationTimestamp: null
      name: a
