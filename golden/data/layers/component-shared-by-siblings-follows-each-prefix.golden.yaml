# Recorded by `kustcheck run --update`. Do not edit.
schema: 2
digest: b70c47d5a97d4e4c
outcomes:
- engines: [kubectl@1.20.3]
  verdict: unsupported
  error: 'rawResources failed to read Resources: Load from path ../apps/cart failed: ''../apps/cart'' must be a file (got d=''<root>/apps/cart'')'
- engines: [kubectl@1.21.2, kubectl@1.22.4, kubectl@1.23.6, kustomize@v4.5.3, kubectl@1.24.3, kustomize@v4.5.7, kustomize@v5.0.1, kustomize@v5.0.3, kubectl@1.29.4, kustomize@v5.1.0, kustomize@v5.2.1, kustomize@v5.3.0, kustomize@v5.4.0, kustomize@v5.4.2, kustomize@v5.4.3, kustomize@v5.5.0, kustomize@v5.6.0, kustomize@v5.7.0, kubectl@1.34.3, kustomize@v5.7.1, kustomize@v5.8.0, kustomize@v5.8.1, kustomize@v5.8.2, kustomize@v5.8.3, library, reference]
  verdict: pass
  seal: e417a7f41c7afd41
  output: |
    apiVersion: v1
    data:
      TOKEN: (masked cf9350ba83bdf6f8)
    kind: Secret
    metadata:
      name: cart-tracing-dk5t8b5bg4
    type: Opaque
    ---
    apiVersion: v1
    data:
      TOKEN: (masked 77401045326662cb)
    kind: Secret
    metadata:
      name: search-tracing-692b254hck
    type: Opaque
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: cart-api
    spec:
      containers:
      - envFrom:
        - secretRef:
            name: cart-tracing-dk5t8b5bg4
        image: example.com/cart:1.0
        name: cart
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: search-api
    spec:
      containers:
      - envFrom:
        - secretRef:
            name: search-tracing-692b254hck
        image: example.com/search:1.0
        name: search
- engines: [apply-setters@v0.2.0, argocd@v3.2.12]
  verdict: unsupported
  notRun: true
- engines: [flux@v1.41.0]
  verdict: pass
  seal: d9dd15acbbdcb352
  output: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: cart-api
    spec:
      containers:
      - envFrom:
        - secretRef:
            name: cart-tracing-dk5t8b5bg4
        image: example.com/cart:1.0
        name: cart
    ---
    apiVersion: v1
    data:
      TOKEN: (masked cf9350ba83bdf6f8)
    kind: Secret
    metadata:
      name: cart-tracing-dk5t8b5bg4
    type: Opaque
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: search-api
    spec:
      containers:
      - envFrom:
        - secretRef:
            name: search-tracing-692b254hck
        image: example.com/search:1.0
        name: search
    ---
    apiVersion: v1
    data:
      TOKEN: (masked 77401045326662cb)
    kind: Secret
    metadata:
      name: search-tracing-692b254hck
    type: Opaque
