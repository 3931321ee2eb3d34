# Recorded by `kustcheck run --update`. Do not edit.
schema: 2
digest: 32c988a5d1e4c2d6
outcomes:
- engines: [kubectl@1.20.3]
  verdict: unsupported
  error: 'unknown flag: --reorder'
- engines: [kubectl@1.21.2, kubectl@1.22.4, kubectl@1.23.6, kustomize@v4.5.3, kubectl@1.24.3, kustomize@v4.5.7, library, reference]
  verdict: pass
  output: &output1 |
    apiVersion: v1
    kind: Namespace
    metadata:
      annotations:
        owner: shop
      name: team
    ---
    apiVersion: queue.example.com/v1
    kind: Namespace
    metadata:
      annotations:
        owner: shop
      name: orders
      namespace: team
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
        owner: shop
      name: worker
      namespace: team
    spec:
      template:
        metadata:
          annotations:
            owner: shop
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata:
      annotations:
        owner: shop
      name: settings
      namespace: team
- engines: [kustomize@v5.0.1, kustomize@v5.0.3, kubectl@1.29.4, kustomize@v5.1.0, kustomize@v5.2.1, kustomize@v5.3.0, kustomize@v5.4.0, kustomize@v5.4.2, kustomize@v5.4.3, kustomize@v5.5.0, kustomize@v5.6.0, kustomize@v5.7.0, kubectl@1.34.3, kustomize@v5.7.1, kustomize@v5.8.0, kustomize@v5.8.1, kustomize@v5.8.2, kustomize@v5.8.3]
  verdict: pass
  warnings: Flag --reorder has been deprecated, use the new 'sortOptions' field in kustomization.yaml instead.
  output: *output1
- engines: [apply-setters@v0.2.0, argocd@v3.2.12, flux@v1.41.0]
  verdict: unsupported
  notRun: true
