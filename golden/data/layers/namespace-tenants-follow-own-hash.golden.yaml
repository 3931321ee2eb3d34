# Recorded by `kustcheck run --update`. Do not edit.
schema: 2
digest: a0fbf6eea2ae91bd
outcomes:
- engines: [kubectl@1.20.3]
  verdict: unsupported
  error: 'rawResources failed to read Resources: Load from path tenants/north failed: ''tenants/north'' must be a file (got d=''<root>/tenants/north'')'
- engines: [kubectl@1.21.2, kubectl@1.22.4, kubectl@1.23.6, kustomize@v4.5.3, kubectl@1.24.3, kustomize@v4.5.7, kustomize@v5.0.1, kustomize@v5.0.3, kubectl@1.29.4, kustomize@v5.1.0, kustomize@v5.2.1, kustomize@v5.3.0, kustomize@v5.4.0, kustomize@v5.4.2, kustomize@v5.4.3, kustomize@v5.5.0, kustomize@v5.6.0, kustomize@v5.7.0, kubectl@1.34.3, kustomize@v5.7.1, kustomize@v5.8.0, kustomize@v5.8.1, kustomize@v5.8.2, kustomize@v5.8.3, library, reference]
  verdict: pass
  output: |
    apiVersion: v1
    data:
      HOST: north.example.com
    kind: ConfigMap
    metadata:
      name: site-v2-cc6gf88kk2
      namespace: north
    ---
    apiVersion: v1
    data:
      HOST: south.example.com
    kind: ConfigMap
    metadata:
      name: site-v2-6mt85cdd79
      namespace: south
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: web-v2
      namespace: north
    spec:
      containers:
      - envFrom:
        - configMapRef:
            name: site-v2-cc6gf88kk2
        image: example.com/web
        name: web
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: web-v2
      namespace: south
    spec:
      containers:
      - envFrom:
        - configMapRef:
            name: site-v2-6mt85cdd79
        image: example.com/web
        name: web
- engines: [apply-setters@v0.2.0, argocd@v3.2.12]
  verdict: unsupported
  notRun: true
- engines: [flux@v1.41.0]
  verdict: pass
  output: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: web-v2
      namespace: north
    spec:
      containers:
      - envFrom:
        - configMapRef:
            name: site-v2-cc6gf88kk2
        image: example.com/web
        name: web
    ---
    apiVersion: v1
    data:
      HOST: north.example.com
    kind: ConfigMap
    metadata:
      name: site-v2-cc6gf88kk2
      namespace: north
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: web-v2
      namespace: south
    spec:
      containers:
      - envFrom:
        - configMapRef:
            name: site-v2-6mt85cdd79
        image: example.com/web
        name: web
    ---
    apiVersion: v1
    data:
      HOST: south.example.com
    kind: ConfigMap
    metadata:
      name: site-v2-6mt85cdd79
      namespace: south
