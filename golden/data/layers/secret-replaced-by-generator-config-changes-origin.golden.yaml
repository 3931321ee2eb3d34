# Recorded by `kustcheck run --update`. Do not edit.
schema: 2
digest: 5e8fdfa7605bfd9c
outcomes:
- engines: [kubectl@1.20.3, kubectl@1.21.2, kubectl@1.22.4]
  verdict: unsupported
  error: 'json: unknown field "buildMetadata"'
- engines: [kubectl@1.23.6]
  verdict: fail
  output: |
    apiVersion: v1
    data:
      TOKEN: bWFkZS11cA==
    kind: Secret
    metadata:
      name: database-bb8h69g2f4
    type: Opaque
- engines: [kustomize@v4.5.3, kubectl@1.24.3, kustomize@v4.5.7, kustomize@v5.0.1, kustomize@v5.0.3, kubectl@1.29.4, kustomize@v5.1.0, kustomize@v5.2.1, kustomize@v5.3.0, kustomize@v5.4.0, kustomize@v5.4.2, kustomize@v5.4.3, kustomize@v5.5.0, kustomize@v5.6.0, kustomize@v5.7.0, kubectl@1.34.3, kustomize@v5.7.1, kustomize@v5.8.0, kustomize@v5.8.1, kustomize@v5.8.2, kustomize@v5.8.3, library, reference, flux@v1.41.0]
  verdict: pass
  seal: dca4ab18678befea
  output: |
    apiVersion: v1
    data:
      TOKEN: (masked 03ed8c404e08d7a0)
    kind: Secret
    metadata:
      annotations:
        config.kubernetes.io/origin: |
          configuredIn: ../../envs/prod/database.yaml
          configuredBy:
            apiVersion: builtin
            kind: SecretGenerator
            name: database
      name: database-c6cbb824h8
    type: Opaque
- engines: [apply-setters@v0.2.0, argocd@v3.2.12]
  verdict: unsupported
  notRun: true
