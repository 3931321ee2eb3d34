# Recorded by `kustcheck run --update`. Do not edit.
schema: 2
digest: dd63a48200a51f81
outcomes:
- engines: [kubectl@1.20.3]
  verdict: unsupported
  error: 'rawResources failed to read Resources: Load from path ../apps/cart failed: ''../apps/cart'' must be a file (got d=''<root>/apps/cart'')'
- engines: [kubectl@1.21.2, kubectl@1.22.4, kubectl@1.23.6]
  verdict: pass
  error: 'accumulating resources: accumulation err=''accumulating resources from ''../apps/search'': ''<root>/apps/search'' must resolve to a file'': recursed merging from path ''<root>/apps/search'': may not add resource with an already registered id: ~G_v1_ConfigMap|~X|settings'
- engines: [kustomize@v4.5.3, kubectl@1.24.3, kustomize@v4.5.7, kustomize@v5.0.1, kustomize@v5.0.3, kubectl@1.29.4, kustomize@v5.1.0, kustomize@v5.2.1, kustomize@v5.3.0, kustomize@v5.4.0, kustomize@v5.4.2, kustomize@v5.4.3, kustomize@v5.5.0, kustomize@v5.6.0, kustomize@v5.7.0, kubectl@1.34.3, kustomize@v5.7.1, kustomize@v5.8.0, kustomize@v5.8.1, kustomize@v5.8.2, kustomize@v5.8.3, library, reference]
  verdict: pass
  error: 'accumulating resources: accumulation err=''accumulating resources from ''../apps/search'': ''<root>/apps/search'' must resolve to a file'': recursed merging from path ''<root>/apps/search'': may not add resource with an already registered id: ConfigMap.v1.[noGrp]/settings.[noNs]'
- engines: [apply-setters@v0.2.0, argocd@v3.2.12]
  verdict: unsupported
  notRun: true
- engines: [flux@v1.41.0]
  verdict: pass
  error: 'accumulating resources: accumulation err=''accumulating resources from ''../apps/search'': read <root>/apps/search: is a directory'': recursed merging from path ''<root>/apps/search'': may not add resource with an already registered id: ConfigMap.v1.[noGrp]/settings.[noNs]'
