# Recorded by `kustcheck run --update`. Do not edit.
schema: 2
digest: 06014e79a11c4314
outcomes:
- engines: [kubectl@1.20.3, kubectl@1.21.2]
  verdict: unsupported
  error: 'json: unknown field "replacements"'
- engines: [kubectl@1.22.4]
  verdict: fail
  output: |
    apiVersion: v1
    data:
      ca: bWFkZS11cA==
    kind: Secret
    metadata:
      annotations:
        config.kubernetes.io/local-config: "true"
      name: trust-mcf6b87d8m
    type: Opaque
    ---
    apiVersion: apiregistration.k8s.io/v1
    kind: APIService
    metadata:
      name: v1.metrics.example.com
    spec:
      caBundle: bWFkZS11cA==
      group: metrics.example.com
      version: v1
- engines: [kubectl@1.23.6]
  verdict: fail
  error: 'merging from generator &{0x… {  map[] map[]} {{ trust merge {[ca=made-up] [] [] } <nil>} }}: id resid.ResId{Gvk:resid.Gvk{Group:"", Version:"v1", Kind:"Secret", isClusterScoped:false}, Name:"trust", Namespace:""} does not exist; cannot merge or replace'
- engines: [kustomize@v4.5.3, kubectl@1.24.3, kustomize@v4.5.7]
  verdict: fail
  error: 'merging from generator &{0x… <nil>}: id resid.ResId{Gvk:resid.Gvk{Group:"", Version:"v1", Kind:"Secret", isClusterScoped:false}, Name:"trust", Namespace:""} does not exist; cannot merge or replace'
- engines: [kustomize@v5.0.1, kustomize@v5.0.3, kubectl@1.29.4, kustomize@v5.1.0, kustomize@v5.2.1, kustomize@v5.3.0, kustomize@v5.4.0, kustomize@v5.4.2, kustomize@v5.4.3, kustomize@v5.5.0, kustomize@v5.6.0, kustomize@v5.7.0, kubectl@1.34.3, kustomize@v5.7.1, kustomize@v5.8.0, kustomize@v5.8.1, kustomize@v5.8.2, kustomize@v5.8.3, library, reference, flux@v1.41.0]
  verdict: pass
  seal: 38fe6bdcfd11314b
  output: |
    apiVersion: apiregistration.k8s.io/v1
    kind: APIService
    metadata:
      name: v1.metrics.example.com
    spec:
      caBundle: (masked e23cf1e065c9b8e4)
      group: metrics.example.com
      version: v1
- engines: [apply-setters@v0.2.0, argocd@v3.2.12]
  verdict: unsupported
  notRun: true
