# Recorded by `kustcheck run --update`. Do not edit.
schema: 2
digest: 4eb3d17d985ba4e1
outcomes:
- engines: [kubectl@1.20.3]
  verdict: pass
  error: failed to find an object with ~G_v1_ConfigMap|absent to apply the patch
- engines: [kubectl@1.21.2]
  verdict: pass
  error: no matches for IdId ~G_v1_ConfigMap|~X|absent; failed to find unique target for patch ~G_v1_ConfigMap|absent
- engines: [kubectl@1.22.4, kubectl@1.23.6]
  verdict: pass
  error: no matches for Id ~G_v1_ConfigMap|~X|absent; failed to find unique target for patch ~G_v1_ConfigMap|absent
- engines: [kustomize@v4.5.3, kubectl@1.24.3, kustomize@v4.5.7]
  verdict: pass
  error: no matches for Id ConfigMap.v1.[noGrp]/absent.[noNs]; failed to find unique target for patch ConfigMap.v1.[noGrp]/absent.[noNs]
- engines: [kustomize@v5.0.1, kustomize@v5.0.3, kubectl@1.29.4, kustomize@v5.1.0, kustomize@v5.2.1, kustomize@v5.3.0, kustomize@v5.4.0, kustomize@v5.4.2, kustomize@v5.4.3, kustomize@v5.5.0, kustomize@v5.6.0, kustomize@v5.7.0, kubectl@1.34.3, kustomize@v5.7.1, kustomize@v5.8.0, kustomize@v5.8.1, kustomize@v5.8.2, kustomize@v5.8.3, library, reference, flux@v1.41.0]
  verdict: pass
  error: no matches for Id ConfigMap.v1.[noGrp]/absent.[noNs]; failed to find unique target for patch ConfigMap.v1.[noGrp]/absent.[noNs]
  warnings: '# Warning: ''patchesStrategicMerge'' is deprecated. Please use ''patches'' instead. Run ''kustomize edit fix'' to update your Kustomization automatically.'
- engines: [apply-setters@v0.2.0, argocd@v3.2.12]
  verdict: unsupported
  notRun: true
