# Recorded by `kustcheck run --update`. Do not edit.
schema: 2
digest: 8ab4f016bcf19e3b
outcomes:
- engines: [kubectl@1.20.3, kubectl@1.21.2, kubectl@1.22.4, kubectl@1.23.6, kubectl@1.24.3, kubectl@1.29.4, kubectl@1.34.3, apply-setters@v0.2.0, argocd@v3.2.12, flux@v1.41.0]
  verdict: unsupported
  notRun: true
- engines: [kustomize@v4.5.3, kustomize@v4.5.7, kustomize@v5.0.1, kustomize@v5.0.3, kustomize@v5.1.0, kustomize@v5.2.1, kustomize@v5.3.0, kustomize@v5.4.0, kustomize@v5.4.2, kustomize@v5.4.3, kustomize@v5.5.0, kustomize@v5.6.0, kustomize@v5.7.0, kustomize@v5.7.1, kustomize@v5.8.0, kustomize@v5.8.1, kustomize@v5.8.2, kustomize@v5.8.3, library, reference]
  verdict: pass
  output: |
    apiVersion: v1
    data:
      config.k8s.io/id: "1"
      config.kubernetes.io/index: "0"
      config.kubernetes.io/path: shop/seen.yaml
      internal.config.kubernetes.io/annotations-migration-resource-id: "0"
      internal.config.kubernetes.io/id: "1"
      internal.config.kubernetes.io/index: "0"
      internal.config.kubernetes.io/path: shop/seen.yaml
      kustomize.config.k8s.io/id: |
        kind: ConfigMap
        name: seen
        version: v1
    kind: ConfigMap
    metadata:
      name: seen
