# Recorded by `kustcheck run --update`. Do not edit.
schema: 2
digest: 42ef602670cebb78
outcomes:
- engines: [kubectl@1.20.3]
  verdict: unsupported
  error: 'rawResources failed to read Resources: Load from path ../../envs/prod failed: ''../../envs/prod'' must be a file (got d=''<root>/envs/prod'')'
- engines: [kubectl@1.21.2, kubectl@1.22.4, kubectl@1.23.6, kustomize@v4.5.3, kubectl@1.24.3, kustomize@v4.5.7, kustomize@v5.0.1, kustomize@v5.0.3, kubectl@1.29.4, kustomize@v5.1.0, kustomize@v5.2.1, kustomize@v5.3.0, kustomize@v5.4.0, kustomize@v5.4.2, kustomize@v5.4.3, kustomize@v5.5.0, kustomize@v5.6.0, kustomize@v5.7.0, kubectl@1.34.3, kustomize@v5.7.1, kustomize@v5.8.0, kustomize@v5.8.1, kustomize@v5.8.2, kustomize@v5.8.3, library, reference]
  verdict: pass
  seal: e7ca2a99cf7cc9a4
  output: |
    apiVersion: v1
    data:
      USER: reader
    kind: ConfigMap
    metadata:
      name: database-699c4g2t22
    ---
    apiVersion: v1
    data:
      PASSWORD: (masked 7fd21a8277b40ba4)
      USER: (masked 7a52f8e17d45f1a5)
    kind: Secret
    metadata:
      name: database-bh4hg98tkf
    type: Opaque
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: api
    spec:
      containers:
      - envFrom:
        - configMapRef:
            name: database-699c4g2t22
        - secretRef:
            name: database-bh4hg98tkf
        image: example.com/api:1.0
        name: api
- engines: [apply-setters@v0.2.0, argocd@v3.2.12]
  verdict: unsupported
  notRun: true
- engines: [flux@v1.41.0]
  verdict: pass
  seal: 751fc1882ae7307e
  output: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: api
    spec:
      containers:
      - envFrom:
        - configMapRef:
            name: database-699c4g2t22
        - secretRef:
            name: database-bh4hg98tkf
        image: example.com/api:1.0
        name: api
    ---
    apiVersion: v1
    data:
      USER: reader
    kind: ConfigMap
    metadata:
      name: database-699c4g2t22
    ---
    apiVersion: v1
    data:
      PASSWORD: (masked 7fd21a8277b40ba4)
      USER: (masked 7a52f8e17d45f1a5)
    kind: Secret
    metadata:
      name: database-bh4hg98tkf
    type: Opaque
