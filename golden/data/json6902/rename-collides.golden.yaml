# Recorded by `kustcheck run --update`. Do not edit.
schema: 2
digest: 9df381a1ef58a48c
outcomes:
- engines: [kubectl@1.20.3]
  verdict: unsupported
  error: 'json: cannot unmarshal object into Go struct field Kustomization.patchesStrategicMerge of type patch.StrategicMerge'
- engines: [kubectl@1.21.2]
  verdict: pass
  output: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: same
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: same
- engines: [kubectl@1.22.4]
  verdict: pass
  error: 'expected match for sorting: multiple matches for Current ~G_v1_ConfigMap|~X|same'
- engines: [kubectl@1.23.6]
  verdict: crash
  error: 'panic: may not add resource with an already registered id: ~G_v1_ConfigMap|~X|same (in resmap.(*Factory).FromResourceSlice)'
- engines: [kustomize@v4.5.3, kubectl@1.24.3, kustomize@v4.5.7, kustomize@v5.0.1, kustomize@v5.0.3, kubectl@1.29.4, kustomize@v5.1.0, kustomize@v5.2.1, kustomize@v5.3.0, kustomize@v5.4.0, kustomize@v5.4.2, kustomize@v5.4.3, kustomize@v5.5.0, kustomize@v5.6.0, kustomize@v5.7.0, kubectl@1.34.3, kustomize@v5.7.1, kustomize@v5.8.0, kustomize@v5.8.1, kustomize@v5.8.2, kustomize@v5.8.3, library]
  verdict: crash
  error: 'panic: may not add resource with an already registered id: ConfigMap.v1.[noGrp]/same.[noNs] (in resmap.(*Factory).FromResourceSlice)'
- engines: [reference]
  verdict: pass
  error: 'kustomization.yaml:7: patches[0].patch[0]: kustomize panics here: may not add resource with an already registered id: ConfigMap.v1.[noGrp]/same.[noNs], in resmap.(*Factory).FromResourceSlice'
- engines: [apply-setters@v0.2.0, argocd@v3.2.12]
  verdict: unsupported
  notRun: true
- engines: [flux@v1.41.0]
  verdict: pass
  error: 'recovered from kustomize build panic: may not add resource with an already registered id: ConfigMap.v1.[noGrp]/same.[noNs]'
