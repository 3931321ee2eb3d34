# Recorded by `kustcheck run --update`. Do not edit.
schema: 2
digest: 4572f61f7ae997b2
outcomes:
- engines: [kubectl@1.20.3]
  verdict: unsupported
  error: 'rawResources failed to read Resources: Load from path ../envs/staging failed: ''../envs/staging'' must be a file (got d=''<root>/envs/staging'')'
- engines: [kubectl@1.21.2]
  verdict: unsupported
  error: 'accumulating resources: accumulation err=''accumulating resources from ''../envs/staging'': ''<root>/envs/staging'' must resolve to a file'': recursed accumulation of path ''<root>/envs/staging'': accumulating resources: accumulation err=''accumulating resources from ''../../base'': ''<root>/base'' must resolve to a file'': couldn''t make target for path ''<root>/base'': json: unknown field "immutable"'
- engines: [kubectl@1.22.4, kubectl@1.23.6, kustomize@v4.5.3, kubectl@1.24.3, kustomize@v4.5.7, kustomize@v5.0.1, kustomize@v5.0.3, kubectl@1.29.4, kustomize@v5.1.0, kustomize@v5.2.1, kustomize@v5.3.0, kustomize@v5.4.0, kustomize@v5.4.2, kustomize@v5.4.3, kustomize@v5.5.0, kustomize@v5.6.0, kustomize@v5.7.0, kubectl@1.34.3, kustomize@v5.7.1, kustomize@v5.8.0, kustomize@v5.8.1, kustomize@v5.8.2, kustomize@v5.8.3, library, reference]
  verdict: pass
  output: |
    apiVersion: v1
    data:
      LOG: warn
    kind: ConfigMap
    metadata:
      name: settings-tf52cdckgk
      namespace: prod
    ---
    apiVersion: v1
    data:
      LOG: info
    immutable: true
    kind: ConfigMap
    metadata:
      name: settings-tkkdd9fftc
      namespace: staging
- engines: [apply-setters@v0.2.0, argocd@v3.2.12]
  verdict: unsupported
  notRun: true
- engines: [flux@v1.41.0]
  verdict: pass
  output: |
    apiVersion: v1
    data:
      LOG: info
    immutable: true
    kind: ConfigMap
    metadata:
      name: settings-tkkdd9fftc
      namespace: staging
    ---
    apiVersion: v1
    data:
      LOG: warn
    kind: ConfigMap
    metadata:
      name: settings-tf52cdckgk
      namespace: prod
