# Recorded by `kustcheck run --update`. Do not edit.
schema: 1
digest: efc6b0f77a04faa0
outcomes:
- engines: [kubectl@1.24.3, kustomize@v4.5.7]
  verdict: unsupported
  output: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: dev-a
- engines: [kustomize@v5.8.2, library, reference]
  verdict: pass
