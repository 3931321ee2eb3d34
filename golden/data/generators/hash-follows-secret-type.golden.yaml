# Recorded by `kustcheck run --update`. Do not edit.
schema: 2
digest: ec10588101f03e73
outcomes:
- engines: [kubectl@1.20.3]
  verdict: unsupported
  error: 'rawResources failed to read Resources: Load from path left failed: ''left'' must be a file (got d=''<root>/left'')'
- engines: [kubectl@1.21.2, kubectl@1.22.4, kubectl@1.23.6, kustomize@v4.5.3, kubectl@1.24.3, kustomize@v4.5.7, kustomize@v5.0.1, kustomize@v5.0.3, kubectl@1.29.4, kustomize@v5.1.0, kustomize@v5.2.1, kustomize@v5.3.0, kustomize@v5.4.0, kustomize@v5.4.2, kustomize@v5.4.3, kustomize@v5.5.0, kustomize@v5.6.0, kustomize@v5.7.0, kubectl@1.34.3, kustomize@v5.7.1, kustomize@v5.8.0, kustomize@v5.8.1, kustomize@v5.8.2, kustomize@v5.8.3, library, reference, flux@v1.41.0]
  verdict: pass
  seal: 4cf6f0f0f353168c
  output: |
    apiVersion: v1
    data:
      username: (masked 0ff1bc4c1d17b3ae)
    kind: Secret
    metadata:
      name: login-9b44hgtddg
      namespace: left
    type: Opaque
    ---
    apiVersion: v1
    data:
      username: (masked 0ff1bc4c1d17b3ae)
    kind: Secret
    metadata:
      name: login-599bhftmmd
      namespace: right
    type: kubernetes.io/basic-auth
- engines: [apply-setters@v0.2.0, argocd@v3.2.12]
  verdict: unsupported
  notRun: true
