# Recorded by `kustcheck run --update`. Do not edit.
schema: 2
digest: 1d8f382001596c16
outcomes:
- engines: [kubectl@1.20.3, kubectl@1.21.2, kubectl@1.22.4]
  verdict: unsupported
  error: 'json: unknown field "buildMetadata"'
- engines: [kubectl@1.23.6]
  verdict: fail
  output: |
    apiVersion: v1
    data:
      color: red
    kind: ConfigMap
    metadata:
      name: settings-d7568b82h8
- engines: [kustomize@v4.5.3, kubectl@1.24.3, kustomize@v4.5.7]
  verdict: pass
  output: |
    apiVersion: v1
    data:
      color: red
    kind: ConfigMap
    metadata:
      annotations:
        config.kubernetes.io/origin: |
          repo: https://git.example.com/team/platform
          ref: v1.0.0
          configuredIn: base/kustomization.yaml
          configuredBy:
            apiVersion: builtin
            kind: ConfigMapGenerator
      name: settings-d7568b82h8
- engines: [kustomize@v5.0.1, kustomize@v5.0.3, kubectl@1.29.4, kustomize@v5.1.0, kustomize@v5.2.1, kustomize@v5.3.0, kustomize@v5.4.0, kustomize@v5.4.2, kustomize@v5.4.3, kustomize@v5.5.0, kustomize@v5.6.0, kustomize@v5.7.0, kubectl@1.34.3, kustomize@v5.7.1, kustomize@v5.8.0, kustomize@v5.8.1, kustomize@v5.8.2, kustomize@v5.8.3, library, reference]
  verdict: pass
  output: |
    apiVersion: v1
    data:
      color: red
    kind: ConfigMap
    metadata:
      annotations:
        config.kubernetes.io/origin: |
          repo: https://git.example.com/team/platform.git
          ref: v1.0.0
          configuredIn: base/kustomization.yaml
          configuredBy:
            apiVersion: builtin
            kind: ConfigMapGenerator
      name: settings-d7568b82h8
- engines: [apply-setters@v0.2.0, argocd@v3.2.12, flux@v1.41.0]
  verdict: unsupported
  notRun: true
