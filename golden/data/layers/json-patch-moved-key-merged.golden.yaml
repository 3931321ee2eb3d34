# Recorded by `kustcheck run --update`. Do not edit.
schema: 2
digest: 97f4dd99ba30c96c
outcomes:
- engines: [kubectl@1.20.3]
  verdict: unsupported
  error: 'rawResources failed to read Resources: Load from path ../v2 failed: ''../v2'' must be a file (got d=''<root>/v2'')'
- engines: [kubectl@1.21.2, kubectl@1.22.4, kubectl@1.23.6, kustomize@v4.5.3, kubectl@1.24.3, kustomize@v4.5.7]
  verdict: pass
  seal: 93a5b89d8b12b887
  output: &output1 |
    apiVersion: v1
    data:
      PGHOST: db.example.com
      PGPORT: "6432"
    kind: ConfigMap
    metadata:
      name: db-4bmh9c6m94
    ---
    apiVersion: v1
    data:
      PGPASSWORD: (masked 45dff627d00569f0)
    kind: Secret
    metadata:
      name: db-68c8hbc97d
    type: Opaque
- engines: [kustomize@v5.0.1, kustomize@v5.0.3, kubectl@1.29.4, kustomize@v5.1.0, kustomize@v5.2.1, kustomize@v5.3.0, kustomize@v5.4.0, kustomize@v5.4.2, kustomize@v5.4.3, kustomize@v5.5.0, kustomize@v5.6.0, kustomize@v5.7.0, kubectl@1.34.3, kustomize@v5.7.1, kustomize@v5.8.0, kustomize@v5.8.1, kustomize@v5.8.2, kustomize@v5.8.3, library, reference, flux@v1.41.0]
  verdict: pass
  warnings: '# Warning: ''patchesJson6902'' is deprecated. Please use ''patches'' instead. Run ''kustomize edit fix'' to update your Kustomization automatically.'
  seal: 93a5b89d8b12b887
  output: *output1
- engines: [apply-setters@v0.2.0, argocd@v3.2.12]
  verdict: unsupported
  notRun: true
