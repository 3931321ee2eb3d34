# Recorded by `kustcheck run --update`. Do not edit.
schema: 2
digest: 93f05e89cb9e78cd
outcomes:
- engines: [kubectl@1.20.3]
  verdict: unsupported
  error: 'unknown flag: --enable_alpha_plugins'
  warnings: |-
    enable_alpha_plugins is DEPRECATED and will be removed in a future version. Use enable-alpha-plugins instead.
    enable_alpha_plugins is DEPRECATED and will be removed in a future version. Use enable-alpha-plugins instead.
    enable_alpha_plugins is DEPRECATED and will be removed in a future version. Use enable-alpha-plugins instead.
    enable_alpha_plugins is DEPRECATED and will be removed in a future version. Use enable-alpha-plugins instead.
    enable_alpha_plugins is DEPRECATED and will be removed in a future version. Use enable-alpha-plugins instead.
    enable_alpha_plugins is DEPRECATED and will be removed in a future version. Use enable-alpha-plugins instead.
    enable_alpha_plugins is DEPRECATED and will be removed in a future version. Use enable-alpha-plugins instead.
    enable_alpha_plugins is DEPRECATED and will be removed in a future version. Use enable-alpha-plugins instead.
    enable_alpha_plugins is DEPRECATED and will be removed in a future version. Use enable-alpha-plugins instead.
    enable_alpha_plugins is DEPRECATED and will be removed in a future version. Use enable-alpha-plugins instead.
- engines: [kubectl@1.21.2, kubectl@1.22.4]
  verdict: fail
  output: |
    apiVersion: example.com/v1
    kind: Call
    metadata:
      annotations:
        config.kubernetes.io/path: call_seen.yaml
      name: seen
- engines: [kubectl@1.23.6, kustomize@v4.5.3, kubectl@1.24.3, kustomize@v4.5.7, kustomize@v5.0.1, kustomize@v5.0.3, kubectl@1.29.4, kustomize@v5.1.0, kustomize@v5.2.1, kustomize@v5.3.0, kustomize@v5.4.0, kustomize@v5.4.2, kustomize@v5.4.3, kustomize@v5.5.0, kustomize@v5.6.0, kustomize@v5.7.0, kubectl@1.34.3, kustomize@v5.7.1]
  verdict: fail
  output: |
    apiVersion: example.com/v1
    kind: Call
    metadata:
      name: seen
- engines: [kustomize@v5.8.0, kustomize@v5.8.1, kustomize@v5.8.2, kustomize@v5.8.3, library, reference]
  verdict: pass
  error: plugin Probe.v1.example.com/probe.[noNs] with mount path '..' is not permitted; mount paths must be under the current kustomization directory
- engines: [apply-setters@v0.2.0, argocd@v3.2.12, flux@v1.41.0]
  verdict: unsupported
  notRun: true
