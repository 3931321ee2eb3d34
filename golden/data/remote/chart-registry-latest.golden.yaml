# Recorded by `kustcheck run --update`. Do not edit.
schema: 2
digest: a3d950ed4cbc653f
outcomes:
- engines: [kubectl@1.20.3]
  verdict: unsupported
  error: 'unknown flag: --enable_helm'
  warnings: |-
    enable_helm is DEPRECATED and will be removed in a future version. Use enable-helm instead.
    enable_helm is DEPRECATED and will be removed in a future version. Use enable-helm instead.
    enable_helm is DEPRECATED and will be removed in a future version. Use enable-helm instead.
    enable_helm is DEPRECATED and will be removed in a future version. Use enable-helm instead.
    enable_helm is DEPRECATED and will be removed in a future version. Use enable-helm instead.
    enable_helm is DEPRECATED and will be removed in a future version. Use enable-helm instead.
    enable_helm is DEPRECATED and will be removed in a future version. Use enable-helm instead.
    enable_helm is DEPRECATED and will be removed in a future version. Use enable-helm instead.
    enable_helm is DEPRECATED and will be removed in a future version. Use enable-helm instead.
    enable_helm is DEPRECATED and will be removed in a future version. Use enable-helm instead.
- engines: [kubectl@1.21.2, kubectl@1.22.4, kubectl@1.23.6, kustomize@v4.5.3, kubectl@1.24.3, kustomize@v4.5.7, kustomize@v5.0.1]
  verdict: unsupported
  error: |-
    Error: looks like "oci://registry.example.com/charts/" is not a valid chart repository or cannot be reached: failed to perform "FetchReference" on source: invalid reference
    : unable to run: 'helm pull --untar --untardir <root>/charts --repo oci://registry.example.com/charts/ demo' with env=[HELM_CONFIG_HOME=<tmp>/kustomize-helm/helm HELM_CACHE_HOME=<tmp>/kustomize-helm/helm/.cache HELM_DATA_HOME=<tmp>/kustomize-helm/helm/.data] (is 'helm' installed?)
- engines: [kustomize@v5.0.3, kubectl@1.29.4, kustomize@v5.1.0]
  verdict: unsupported
  error: |-
    Error: looks like "oci://registry.example.com/charts/" is not a valid chart repository or cannot be reached: failed to perform "FetchReference" on source: invalid reference
    : unable to run: 'helm pull --untar --untardir <root>/charts --repo oci://registry.example.com/charts/ demo' with env=[HELM_CONFIG_HOME=<tmp>/kustomize-helm/helm HELM_CACHE_HOME=<tmp>/kustomize-helm/helm/.cache HELM_DATA_HOME=<tmp>/kustomize-helm/helm/.data] (is 'helm' installed?): exit status 1
- engines: [kustomize@v5.2.1, kustomize@v5.3.0, kustomize@v5.4.0, kustomize@v5.4.2, kustomize@v5.4.3, kustomize@v5.5.0, kustomize@v5.6.0, kustomize@v5.7.0, kubectl@1.34.3, kustomize@v5.7.1, kustomize@v5.8.0, kustomize@v5.8.1, kustomize@v5.8.2, kustomize@v5.8.3, library, reference]
  verdict: pass
  output: |
    apiVersion: v1
    data:
      color: blue
    kind: ConfigMap
    metadata:
      name: shop
- engines: [apply-setters@v0.2.0, argocd@v3.2.12, flux@v1.41.0]
  verdict: unsupported
  notRun: true
