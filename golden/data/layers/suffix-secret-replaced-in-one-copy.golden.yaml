# Recorded by `kustcheck run --update`. Do not edit.
schema: 2
digest: 2cae6f0469194be7
outcomes:
- engines: [kubectl@1.20.3]
  verdict: unsupported
  error: 'rawResources failed to read Resources: Load from path live failed: ''live'' must be a file (got d=''<root>/live'')'
- engines: [kubectl@1.21.2, kubectl@1.22.4, kubectl@1.23.6, kustomize@v4.5.3, kubectl@1.24.3, kustomize@v4.5.7, kustomize@v5.0.1, kustomize@v5.0.3, kubectl@1.29.4, kustomize@v5.1.0, kustomize@v5.2.1, kustomize@v5.3.0, kustomize@v5.4.0, kustomize@v5.4.2, kustomize@v5.4.3, kustomize@v5.5.0, kustomize@v5.6.0, kustomize@v5.7.0, kubectl@1.34.3, kustomize@v5.7.1, kustomize@v5.8.0, kustomize@v5.8.1, kustomize@v5.8.2, kustomize@v5.8.3, library, reference]
  verdict: pass
  seal: 91c038c422ec9911
  output: |
    apiVersion: v1
    data:
      token: (masked 5c72c93584cc4fcb)
    kind: Secret
    metadata:
      name: token-live-f4bthd9hb8
    type: Opaque
    ---
    apiVersion: v1
    data:
      token: (masked 79800d116f5e658b)
    kind: Secret
    metadata:
      name: token-test-k6f6tdfc75
    type: Opaque
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: pay-live
    spec:
      containers:
      - envFrom:
        - secretRef:
            name: token-live-f4bthd9hb8
        image: example.com/pay
        name: pay
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: pay-test
    spec:
      containers:
      - envFrom:
        - secretRef:
            name: token-test-k6f6tdfc75
        image: example.com/pay
        name: pay
- engines: [apply-setters@v0.2.0, argocd@v3.2.12]
  verdict: unsupported
  notRun: true
- engines: [flux@v1.41.0]
  verdict: pass
  seal: 9d8031b746681dfd
  output: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: pay-live
    spec:
      containers:
      - envFrom:
        - secretRef:
            name: token-live-f4bthd9hb8
        image: example.com/pay
        name: pay
    ---
    apiVersion: v1
    data:
      token: (masked 5c72c93584cc4fcb)
    kind: Secret
    metadata:
      name: token-live-f4bthd9hb8
    type: Opaque
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: pay-test
    spec:
      containers:
      - envFrom:
        - secretRef:
            name: token-test-k6f6tdfc75
        image: example.com/pay
        name: pay
    ---
    apiVersion: v1
    data:
      token: (masked 79800d116f5e658b)
    kind: Secret
    metadata:
      name: token-test-k6f6tdfc75
    type: Opaque
