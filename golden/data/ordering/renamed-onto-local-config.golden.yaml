# Recorded by `kustcheck run --update`. Do not edit.
schema: 2
digest: 2790e5418b79163a
outcomes:
- engines: [kubectl@1.20.3]
  verdict: unsupported
  error: 'json: cannot unmarshal object into Go struct field Kustomization.patchesStrategicMerge of type patch.StrategicMerge'
- engines: [kubectl@1.21.2, kubectl@1.22.4]
  verdict: fail
  output: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: settings
- engines: [kubectl@1.23.6]
  verdict: fail
  error: 'expected match for sorting: multiple matches for Current ~G_v1_ConfigMap|~X|settings'
- engines: [kustomize@v4.5.3, kubectl@1.24.3, kustomize@v4.5.7, kustomize@v5.0.1, kustomize@v5.0.3, kubectl@1.29.4, kustomize@v5.1.0, kustomize@v5.2.1, kustomize@v5.3.0, kustomize@v5.4.0]
  verdict: fail
  error: 'expected match for sorting: multiple matches for Current ConfigMap.v1.[noGrp]/settings.[noNs]'
- engines: [kustomize@v5.4.2, kustomize@v5.4.3, kustomize@v5.5.0, kustomize@v5.6.0, kustomize@v5.7.0, kubectl@1.34.3, kustomize@v5.7.1, kustomize@v5.8.0, kustomize@v5.8.1, kustomize@v5.8.2, kustomize@v5.8.3, library, reference]
  verdict: pass
  error: 'SortOrderTransformer: Failed to append to resources: may not add resource with an already registered id: ConfigMap.v1.[noGrp]/settings.[noNs]'
- engines: [apply-setters@v0.2.0, argocd@v3.2.12]
  verdict: unsupported
  notRun: true
- engines: [flux@v1.41.0]
  verdict: fail
  output: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      annotations:
        config.kubernetes.io/local-config: "true"
      name: settings
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: settings
