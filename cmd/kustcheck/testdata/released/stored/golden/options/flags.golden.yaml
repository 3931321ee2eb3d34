# Recorded by `kustcheck run --update`. Do not edit.
schema: 1
digest: e812bbb7a285d9f0
outcomes:
- engines: [kubectl@1.24.3, kustomize@v4.5.7]
  verdict: pass
- engines: [kustomize@v5.8.2, library, reference]
  verdict: fail
  output: |
    apiVersion: v1
    kind: Pod
    metadata:
      labels:
        app.kubernetes.io/managed-by: kustomize-v5.8.2
      name: p
    spec: {}
    ---
    apiVersion: v1
    data:
      REGION: ""
    kind: ConfigMap
    metadata:
      labels:
        app.kubernetes.io/managed-by: kustomize-v5.8.2
      name: a-455h47tdb8
