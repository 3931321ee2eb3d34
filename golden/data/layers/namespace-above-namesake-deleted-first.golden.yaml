# Recorded by `kustcheck run --update`. Do not edit.
schema: 2
digest: 514290d013c0741a
outcomes:
- engines: [kubectl@1.20.3]
  verdict: unsupported
  error: 'json: cannot unmarshal object into Go struct field Kustomization.patchesStrategicMerge of type patch.StrategicMerge'
- engines: [kubectl@1.21.2, kubectl@1.22.4, kubectl@1.23.6, kustomize@v4.5.3, kubectl@1.24.3, kustomize@v4.5.7, kustomize@v5.0.1, kustomize@v5.0.3, kubectl@1.29.4, kustomize@v5.1.0, kustomize@v5.2.1, kustomize@v5.3.0, kustomize@v5.4.0, kustomize@v5.4.2, kustomize@v5.4.3, kustomize@v5.5.0, kustomize@v5.6.0, kustomize@v5.7.0, kubectl@1.34.3, kustomize@v5.7.1, kustomize@v5.8.1, kustomize@v5.8.2, kustomize@v5.8.3, library, reference, flux@v1.41.0]
  verdict: pass
  output: |
    apiVersion: v1
    kind: ResourceQuota
    metadata:
      name: compute
      namespace: local
    spec:
      hard:
        pods: "10"
- engines: [kustomize@v5.8.0]
  verdict: fail
  error: 'accumulating resources: accumulation err=''accumulating resources from ''../teams'': ''<root>/teams'' must resolve to a file'': recursed accumulation of path ''<root>/teams'': namespace transformation produces ID conflict: [{"apiVersion":"v1","kind":"ResourceQuota","metadata":{"annotations":{"internal.config.kubernetes.io/previousKinds":"ResourceQuota,ResourceQuota","internal.config.kubernetes.io/previousNames":"compute,compute","internal.config.kubernetes.io/previousNamespaces":"default,batch"},"name":"compute","namespace":"local"},"spec":{"hard":{"pods":"500"}}} {"apiVersion":"v1","kind":"ResourceQuota","metadata":{"annotations":{"internal.config.kubernetes.io/previousKinds":"ResourceQuota","internal.config.kubernetes.io/previousNames":"compute","internal.config.kubernetes.io/previousNamespaces":"web"},"name":"compute","namespace":"local"},"spec":{"hard":{"pods":"10"}}}]'
- engines: [apply-setters@v0.2.0, argocd@v3.2.12]
  verdict: unsupported
  notRun: true
