# Recorded by `kustcheck run --update`. Do not edit.
schema: 2
digest: 52a71787d5e7c7f7
outcomes:
- engines: [kubectl@1.20.3]
  verdict: unsupported
  error: 'rawResources failed to read Resources: Load from path ../apps/cart failed: ''../apps/cart'' must be a file (got d=''<root>/apps/cart'')'
- engines: [kubectl@1.21.2]
  verdict: fail
  error: 'accumulating resources: accumulation err=''accumulating resources from ''../apps/cart'': ''<root>/apps/cart'' must resolve to a file'': recursed accumulation of path ''<root>/apps/cart'': accumulating components: accumulateDirectory: "recursed accumulation of path ''<root>/components/tracing'': merging from generator &{0x… {  map[] map[]} {{ settings merge {[TRACING=otlp] [] [] } <nil>}}}: id resid.ResId{Gvk:resid.Gvk{Group:\"\", Version:\"v1\", Kind:\"ConfigMap\"}, Name:\"settings\", Namespace:\"\"} does not exist; cannot merge or replace"'
- engines: [kubectl@1.22.4, kubectl@1.23.6]
  verdict: fail
  error: 'accumulating resources: accumulation err=''accumulating resources from ''../apps/cart'': ''<root>/apps/cart'' must resolve to a file'': recursed accumulation of path ''<root>/apps/cart'': accumulating components: accumulateDirectory: "recursed accumulation of path ''<root>/components/tracing'': merging from generator &{0x… {  map[] map[]} {{ settings merge {[TRACING=otlp] [] [] } <nil>}}}: id resid.ResId{Gvk:resid.Gvk{Group:\"\", Version:\"v1\", Kind:\"ConfigMap\", isClusterScoped:false}, Name:\"settings\", Namespace:\"\"} does not exist; cannot merge or replace"'
- engines: [kustomize@v4.5.3, kubectl@1.24.3, kustomize@v4.5.7, kustomize@v5.0.1, kustomize@v5.0.3, kubectl@1.29.4]
  verdict: fail
  error: 'accumulating resources: accumulation err=''accumulating resources from ''../apps/cart'': ''<root>/apps/cart'' must resolve to a file'': recursed accumulation of path ''<root>/apps/cart'': accumulating components: accumulateDirectory: "recursed accumulation of path ''<root>/components/tracing'': merging from generator &{0x… <nil>}: id resid.ResId{Gvk:resid.Gvk{Group:\"\", Version:\"v1\", Kind:\"ConfigMap\", isClusterScoped:false}, Name:\"settings\", Namespace:\"\"} does not exist; cannot merge or replace"'
- engines: [kustomize@v5.1.0, kustomize@v5.2.1, kustomize@v5.3.0, kustomize@v5.4.0, kustomize@v5.4.2, kustomize@v5.4.3, kustomize@v5.5.0, kustomize@v5.6.0, kustomize@v5.7.0, kubectl@1.34.3, kustomize@v5.7.1, kustomize@v5.8.0, kustomize@v5.8.1, kustomize@v5.8.2, kustomize@v5.8.3, library, reference]
  verdict: pass
  output: |
    apiVersion: v1
    data:
      STORE: redis
      TRACING: otlp
    kind: ConfigMap
    metadata:
      name: settings-b5t98m52f9
      namespace: cart
    ---
    apiVersion: v1
    data:
      INDEX: products
      TRACING: otlp
    kind: ConfigMap
    metadata:
      name: settings-tf7242h45g
      namespace: search
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: cart
      namespace: cart
    spec:
      containers:
      - envFrom:
        - configMapRef:
            name: settings-b5t98m52f9
        image: example.com/cart:1.0
        name: cart
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: search
      namespace: search
    spec:
      containers:
      - envFrom:
        - configMapRef:
            name: settings-tf7242h45g
        image: example.com/search:1.0
        name: search
- engines: [apply-setters@v0.2.0, argocd@v3.2.12]
  verdict: unsupported
  notRun: true
- engines: [flux@v1.41.0]
  verdict: pass
  output: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: cart
      namespace: cart
    spec:
      containers:
      - envFrom:
        - configMapRef:
            name: settings-b5t98m52f9
        image: example.com/cart:1.0
        name: cart
    ---
    apiVersion: v1
    data:
      STORE: redis
      TRACING: otlp
    kind: ConfigMap
    metadata:
      name: settings-b5t98m52f9
      namespace: cart
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: search
      namespace: search
    spec:
      containers:
      - envFrom:
        - configMapRef:
            name: settings-tf7242h45g
        image: example.com/search:1.0
        name: search
    ---
    apiVersion: v1
    data:
      INDEX: products
      TRACING: otlp
    kind: ConfigMap
    metadata:
      name: settings-tf7242h45g
      namespace: search
