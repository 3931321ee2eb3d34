# Recorded by `kustcheck run --update`. Do not edit.
schema: 1
digest: 3a8134097403af6a
outcomes:
- engines: [kubectl@1.24.3, kustomize@v4.5.7, kustomize@v5.8.2, library, reference]
  verdict: fail
  output: |
    apiVersion: v1
    data:
      self: a
    kind: ConfigMap
    metadata:
      name: dev-a
