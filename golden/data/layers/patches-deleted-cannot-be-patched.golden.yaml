# Recorded by `kustcheck run --update`. Do not edit.
schema: 2
digest: c0eb8d27d9a5fb79
outcomes:
- engines: [kubectl@1.20.3]
  verdict: unsupported
  error: 'rawResources failed to read Resources: Load from path ../trimmed failed: ''../trimmed'' must be a file (got d=''<root>/trimmed'')'
- engines: [kubectl@1.21.2]
  verdict: pass
  error: no matches for IdId ~G_v1_Service|~X|dashboard; failed to find unique target for patch ~G_v1_Service|dashboard
- engines: [kubectl@1.22.4, kubectl@1.23.6]
  verdict: pass
  error: no matches for Id ~G_v1_Service|~X|dashboard; failed to find unique target for patch ~G_v1_Service|dashboard
- engines: [kustomize@v4.5.3, kubectl@1.24.3, kustomize@v4.5.7]
  verdict: pass
  error: no matches for Id Service.v1.[noGrp]/dashboard.[noNs]; failed to find unique target for patch Service.v1.[noGrp]/dashboard.[noNs]
- engines: [kustomize@v5.0.1, kustomize@v5.0.3, kubectl@1.29.4, kustomize@v5.1.0, kustomize@v5.2.1, kustomize@v5.3.0, kustomize@v5.4.0, kustomize@v5.4.2, kustomize@v5.4.3, kustomize@v5.5.0, kustomize@v5.6.0, kustomize@v5.7.0, kubectl@1.34.3, kustomize@v5.7.1, kustomize@v5.8.0, kustomize@v5.8.1, kustomize@v5.8.2, kustomize@v5.8.3, library, reference, flux@v1.41.0]
  verdict: pass
  error: no matches for Id Service.v1.[noGrp]/dashboard.[noNs]; failed to find unique target for patch Service.v1.[noGrp]/dashboard.[noNs]
  warnings: '# Warning: ''patchesStrategicMerge'' is deprecated. Please use ''patches'' instead. Run ''kustomize edit fix'' to update your Kustomization automatically.'
- engines: [apply-setters@v0.2.0, argocd@v3.2.12]
  verdict: unsupported
  notRun: true
