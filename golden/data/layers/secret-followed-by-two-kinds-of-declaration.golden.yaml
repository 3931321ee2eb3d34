# Recorded by `kustcheck run --update`. Do not edit.
schema: 2
digest: a8065b9368115d08
outcomes:
- engines: [kubectl@1.20.3]
  verdict: unsupported
  error: 'rawResources failed to read Resources: Load from path ../../database failed: ''../../database'' must be a file (got d=''<root>/database'')'
- engines: [kubectl@1.21.2, kubectl@1.22.4, kubectl@1.23.6, kustomize@v4.5.3, kubectl@1.24.3, kustomize@v4.5.7, kustomize@v5.0.1, kustomize@v5.0.3, kubectl@1.29.4, kustomize@v5.1.0, kustomize@v5.2.1, kustomize@v5.3.0, kustomize@v5.4.0, kustomize@v5.4.2, kustomize@v5.4.3, kustomize@v5.5.0, kustomize@v5.6.0, kustomize@v5.7.0, kubectl@1.34.3, kustomize@v5.7.1, kustomize@v5.8.0, kustomize@v5.8.1, kustomize@v5.8.2, kustomize@v5.8.3, library, reference]
  verdict: pass
  seal: fec16b89aa8449bc
  output: |
    apiVersion: v1
    data:
      PASSWORD: (masked d7b90dfddcfc0afa)
    kind: Secret
    metadata:
      name: admin-g62g87t725
    type: Opaque
    ---
    apiVersion: example.com/v1
    kind: Backup
    metadata:
      name: nightly
    spec:
      credentials: admin-g62g87t725
    ---
    apiVersion: example.com/v1
    kind: Database
    metadata:
      name: orders
    spec:
      adminSecret:
        name: admin-g62g87t725
- engines: [apply-setters@v0.2.0, argocd@v3.2.12]
  verdict: unsupported
  notRun: true
- engines: [flux@v1.41.0]
  verdict: pass
  seal: 21006f77e114e9a0
  output: |
    apiVersion: v1
    data:
      PASSWORD: (masked d7b90dfddcfc0afa)
    kind: Secret
    metadata:
      name: admin-g62g87t725
    type: Opaque
    ---
    apiVersion: example.com/v1
    kind: Database
    metadata:
      name: orders
    spec:
      adminSecret:
        name: admin-g62g87t725
    ---
    apiVersion: example.com/v1
    kind: Backup
    metadata:
      name: nightly
    spec:
      credentials: admin-g62g87t725
