# Recorded by `kustcheck run --update`. Do not edit.
schema: 2
digest: cc805dc84076c0e7
outcomes:
- engines: [kubectl@1.20.3]
  verdict: unsupported
  error: 'rawResources failed to read Resources: Load from path left failed: ''left'' must be a file (got d=''<root>/left'')'
- engines: [kubectl@1.21.2, kubectl@1.22.4, kubectl@1.23.6, kustomize@v4.5.3, kubectl@1.24.3, kustomize@v4.5.7]
  verdict: pass
  seal: 30c6ec51fb9434de
  output: &output1 |
    apiVersion: v1
    data:
      user: (masked 9ac102f93ace8529)
    kind: Secret
    metadata:
      name: login-47757t29t5
      namespace: left
    type: Opaque
    ---
    apiVersion: v1
    data:
      user: (masked 9ac102f93ace8529)
    kind: Secret
    metadata:
      name: login-8fdhcghkkt
      namespace: right
    stringData:
      role: (masked aec242a7a1098c34)
    type: Opaque
- engines: [kustomize@v5.0.1, kustomize@v5.0.3, kubectl@1.29.4, kustomize@v5.1.0, kustomize@v5.2.1, kustomize@v5.3.0, kustomize@v5.4.0, kustomize@v5.4.2, kustomize@v5.4.3, kustomize@v5.5.0, kustomize@v5.6.0, kustomize@v5.7.0, kubectl@1.34.3, kustomize@v5.7.1, kustomize@v5.8.0, kustomize@v5.8.1, kustomize@v5.8.2, kustomize@v5.8.3, library, reference, flux@v1.41.0]
  verdict: pass
  warnings: '# Warning: ''patchesStrategicMerge'' is deprecated. Please use ''patches'' instead. Run ''kustomize edit fix'' to update your Kustomization automatically.'
  seal: 30c6ec51fb9434de
  output: *output1
- engines: [apply-setters@v0.2.0, argocd@v3.2.12]
  verdict: unsupported
  notRun: true
