# Recorded by `kustcheck run --update`. Do not edit.
schema: 2
digest: e9668b586af1e24c
outcomes:
- engines: [kubectl@1.20.3, kubectl@1.21.2]
  verdict: unsupported
  error: 'json: unknown field "replacements"'
- engines: [kubectl@1.22.4]
  verdict: crash
  error: 'panic: runtime error: invalid memory address or nil pointer dereference (in replacement.applyToNode)'
- engines: [kubectl@1.23.6]
  verdict: pass
  error: fieldPath `data.shape` is missing for replacement source ~G_~V_ConfigMap|~X|settings:data.shape
- engines: [kustomize@v4.5.3, kubectl@1.24.3, kustomize@v4.5.7, kustomize@v5.0.1, kustomize@v5.0.3, kubectl@1.29.4, kustomize@v5.1.0, kustomize@v5.2.1, kustomize@v5.3.0, kustomize@v5.4.0, kustomize@v5.4.2, kustomize@v5.4.3, kustomize@v5.5.0, kustomize@v5.6.0, kustomize@v5.7.0, kubectl@1.34.3, kustomize@v5.7.1, kustomize@v5.8.0, kustomize@v5.8.1, kustomize@v5.8.2, kustomize@v5.8.3, library, reference, flux@v1.41.0]
  verdict: pass
  error: fieldPath `data.shape` is missing for replacement source ConfigMap.[noVer].[noGrp]/settings.[noNs]
- engines: [apply-setters@v0.2.0, argocd@v3.2.12]
  verdict: unsupported
  notRun: true
