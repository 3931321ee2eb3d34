# Recorded by `kustcheck run --update`. Do not edit.
schema: 2
digest: 47b09e3363e447cf
outcomes:
- engines: [kubectl@1.20.3]
  verdict: unsupported
  error: 'rawResources failed to read Resources: Load from path ../apps/cart failed: ''../apps/cart'' must be a file (got d=''<root>/apps/cart'')'
- engines: [kubectl@1.21.2, kubectl@1.22.4, kubectl@1.23.6, kustomize@v4.5.3, kubectl@1.24.3, kustomize@v4.5.7, kustomize@v5.0.1, kustomize@v5.0.3, kubectl@1.29.4, kustomize@v5.1.0, kustomize@v5.2.1, kustomize@v5.3.0, kustomize@v5.4.0, kustomize@v5.4.2, kustomize@v5.4.3, kustomize@v5.5.0, kustomize@v5.6.0, kustomize@v5.7.0, kubectl@1.34.3, kustomize@v5.7.1, kustomize@v5.8.0, kustomize@v5.8.1, kustomize@v5.8.2, kustomize@v5.8.3, library, reference]
  verdict: pass
  seal: 9f177de4f37bcced
  output: |
    apiVersion: v1
    imagePullSecrets:
    - name: pull-f792hf74tc
    kind: ServiceAccount
    metadata:
      name: cart
      namespace: cart
    ---
    apiVersion: v1
    imagePullSecrets:
    - name: pull-v2-4ftm9887t9
    kind: ServiceAccount
    metadata:
      name: search-v2
      namespace: search
    ---
    apiVersion: v1
    data:
      .dockerconfigjson: (masked 2f3800f68d24db56)
    kind: Secret
    metadata:
      name: pull-f792hf74tc
      namespace: cart
    type: kubernetes.io/dockerconfigjson
    ---
    apiVersion: v1
    data:
      .dockerconfigjson: (masked 8f80c42672b09b53)
    kind: Secret
    metadata:
      name: pull-v2-4ftm9887t9
      namespace: search
    type: kubernetes.io/dockerconfigjson
- engines: [apply-setters@v0.2.0, argocd@v3.2.12]
  verdict: unsupported
  notRun: true
- engines: [flux@v1.41.0]
  verdict: pass
  seal: 7d065121ca60bd70
  output: |
    apiVersion: v1
    data:
      .dockerconfigjson: (masked 2f3800f68d24db56)
    kind: Secret
    metadata:
      name: pull-f792hf74tc
      namespace: cart
    type: kubernetes.io/dockerconfigjson
    ---
    apiVersion: v1
    imagePullSecrets:
    - name: pull-f792hf74tc
    kind: ServiceAccount
    metadata:
      name: cart
      namespace: cart
    ---
    apiVersion: v1
    data:
      .dockerconfigjson: (masked 8f80c42672b09b53)
    kind: Secret
    metadata:
      name: pull-v2-4ftm9887t9
      namespace: search
    type: kubernetes.io/dockerconfigjson
    ---
    apiVersion: v1
    imagePullSecrets:
    - name: pull-v2-4ftm9887t9
    kind: ServiceAccount
    metadata:
      name: search-v2
      namespace: search
