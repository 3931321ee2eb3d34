# Recorded by `kustcheck run --update`. Do not edit.
schema: 2
digest: aaef6b6a245e99f5
outcomes:
- engines: [kubectl@1.20.3, kubectl@1.21.2]
  verdict: unsupported
  error: 'json: unknown field "replacements"'
- engines: [kubectl@1.22.4, kubectl@1.23.6, kustomize@v4.5.3, kubectl@1.24.3, kustomize@v4.5.7, kustomize@v5.0.1, kustomize@v5.0.3, kubectl@1.29.4, kustomize@v5.1.0, kustomize@v5.2.1, kustomize@v5.3.0, kustomize@v5.4.0, kustomize@v5.4.2, kustomize@v5.4.3, kustomize@v5.5.0, kustomize@v5.6.0, kustomize@v5.7.0, kubectl@1.34.3, kustomize@v5.7.1, kustomize@v5.8.0, kustomize@v5.8.1, kustomize@v5.8.2, kustomize@v5.8.3, library, reference]
  verdict: pass
  seal: 601cc9a2c2dea6a0
  output: |
    apiVersion: v1
    data:
      DB_PASSWORD: (masked cdc460a1f8df0a3d)
    kind: Secret
    metadata:
      name: api-bcc47kb7f5
    type: Opaque
    ---
    apiVersion: v1
    data:
      POSTGRES_PASSWORD: (masked 4decb8a60bf438ac)
    kind: Secret
    metadata:
      name: postgres-2hct2b868f
    type: Opaque
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: api
    spec:
      containers:
      - envFrom:
        - secretRef:
            name: api-bcc47kb7f5
        image: example.com/api:1.0
        name: api
- engines: [apply-setters@v0.2.0, argocd@v3.2.12]
  verdict: unsupported
  notRun: true
- engines: [flux@v1.41.0]
  verdict: pass
  seal: 9cc2fb71d7a43269
  output: |
    apiVersion: v1
    data:
      POSTGRES_PASSWORD: (masked 4decb8a60bf438ac)
    kind: Secret
    metadata:
      name: postgres-2hct2b868f
    type: Opaque
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: api
    spec:
      containers:
      - envFrom:
        - secretRef:
            name: api-bcc47kb7f5
        image: example.com/api:1.0
        name: api
    ---
    apiVersion: v1
    data:
      DB_PASSWORD: (masked cdc460a1f8df0a3d)
    kind: Secret
    metadata:
      name: api-bcc47kb7f5
    type: Opaque
