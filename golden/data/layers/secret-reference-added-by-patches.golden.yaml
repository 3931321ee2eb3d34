# Recorded by `kustcheck run --update`. Do not edit.
schema: 2
digest: 8745e5002f6d1b3d
outcomes:
- engines: [kubectl@1.20.3]
  verdict: unsupported
  error: 'rawResources failed to read Resources: Load from path ../../envs/prod failed: ''../../envs/prod'' must be a file (got d=''<root>/envs/prod'')'
- engines: [kubectl@1.21.2, kubectl@1.22.4, kubectl@1.23.6, kustomize@v4.5.3, kubectl@1.24.3, kustomize@v4.5.7]
  verdict: pass
  seal: 63e3d8ea7593a6c1
  output: &output1 |
    apiVersion: v1
    data:
      KEY: (masked 6d3d224fc7d2298c)
    kind: Secret
    metadata:
      name: signing-92f88mkk7c
    type: Opaque
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: api
    spec:
      selector:
        matchLabels:
          app: api
      template:
        metadata:
          labels:
            app: api
        spec:
          containers:
          - envFrom:
            - secretRef:
                name: signing-92f88mkk7c
            image: example.com/api:1.0
            name: api
          volumes:
          - name: signing
            secret:
              secretName: signing-92f88mkk7c
- engines: [kustomize@v5.0.1, kustomize@v5.0.3, kubectl@1.29.4, kustomize@v5.1.0, kustomize@v5.2.1, kustomize@v5.3.0, kustomize@v5.4.0, kustomize@v5.4.2, kustomize@v5.4.3, kustomize@v5.5.0, kustomize@v5.6.0, kustomize@v5.7.0, kubectl@1.34.3, kustomize@v5.7.1, kustomize@v5.8.0, kustomize@v5.8.1, kustomize@v5.8.2, kustomize@v5.8.3, library, reference]
  verdict: pass
  warnings: |-
    # Warning: 'patchesJson6902' is deprecated. Please use 'patches' instead. Run 'kustomize edit fix' to update your Kustomization automatically.
    # Warning: 'patchesStrategicMerge' is deprecated. Please use 'patches' instead. Run 'kustomize edit fix' to update your Kustomization automatically.
  seal: 63e3d8ea7593a6c1
  output: *output1
- engines: [apply-setters@v0.2.0, argocd@v3.2.12]
  verdict: unsupported
  notRun: true
- engines: [flux@v1.41.0]
  verdict: pass
  warnings: |-
    # Warning: 'patchesJson6902' is deprecated. Please use 'patches' instead. Run 'kustomize edit fix' to update your Kustomization automatically.
    # Warning: 'patchesStrategicMerge' is deprecated. Please use 'patches' instead. Run 'kustomize edit fix' to update your Kustomization automatically.
  seal: baa0d24afb395ab0
  output: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: api
    spec:
      selector:
        matchLabels:
          app: api
      template:
        metadata:
          labels:
            app: api
        spec:
          containers:
          - envFrom:
            - secretRef:
                name: signing-92f88mkk7c
            image: example.com/api:1.0
            name: api
          volumes:
          - name: signing
            secret:
              secretName: signing-92f88mkk7c
    ---
    apiVersion: v1
    data:
      KEY: (masked 6d3d224fc7d2298c)
    kind: Secret
    metadata:
      name: signing-92f88mkk7c
    type: Opaque
