# Recorded by `kustcheck run --update`. Do not edit.
schema: 2
digest: 474a5f9b5af83cd1
outcomes:
- engines: [kubectl@1.20.3]
  verdict: fail
  output: |
    apiVersion: v1
    kind: Namespace
    metadata:
      name: audit
    ---
    apiVersion: v1
    kind: Namespace
    metadata:
      name: shop
- engines: [kubectl@1.21.2, kubectl@1.22.4]
  verdict: pass
  error: 'namespace transformation produces ID conflict: [{"apiVersion":"v1","kind":"Namespace","metadata":{"annotations":{"config.kubernetes.io/previousKinds":"Namespace","config.kubernetes.io/previousNames":"shop","config.kubernetes.io/previousNamespaces":"_non_namespaceable_"},"name":"shop"}}{nsfx:false,beh:unspecified} {"apiVersion":"v1","kind":"Namespace","metadata":{"annotations":{"config.kubernetes.io/previousKinds":"Namespace","config.kubernetes.io/previousNames":"audit","config.kubernetes.io/previousNamespaces":"_non_namespaceable_"},"name":"shop"}}{nsfx:false,beh:unspecified}]'
- engines: [kubectl@1.23.6, kustomize@v4.5.3, kubectl@1.24.3, kustomize@v4.5.7, kustomize@v5.0.1, kustomize@v5.0.3, kubectl@1.29.4, kustomize@v5.1.0, kustomize@v5.2.1, kustomize@v5.3.0, kustomize@v5.4.0, kustomize@v5.4.2, kustomize@v5.4.3, kustomize@v5.5.0, kustomize@v5.6.0, kustomize@v5.7.0, kubectl@1.34.3, kustomize@v5.7.1, kustomize@v5.8.0, kustomize@v5.8.1, kustomize@v5.8.2, kustomize@v5.8.3, library, reference, flux@v1.41.0]
  verdict: pass
  error: 'namespace transformation produces ID conflict: [{"apiVersion":"v1","kind":"Namespace","metadata":{"annotations":{"internal.config.kubernetes.io/previousKinds":"Namespace","internal.config.kubernetes.io/previousNames":"shop","internal.config.kubernetes.io/previousNamespaces":"_non_namespaceable_"},"name":"shop"}} {"apiVersion":"v1","kind":"Namespace","metadata":{"annotations":{"internal.config.kubernetes.io/previousKinds":"Namespace","internal.config.kubernetes.io/previousNames":"audit","internal.config.kubernetes.io/previousNamespaces":"_non_namespaceable_"},"name":"shop"}}]'
- engines: [apply-setters@v0.2.0, argocd@v3.2.12]
  verdict: unsupported
  notRun: true
