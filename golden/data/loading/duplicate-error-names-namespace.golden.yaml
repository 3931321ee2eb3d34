# Recorded by `kustcheck run --update`. Do not edit.
schema: 2
digest: b97445baca7aa34b
outcomes:
- engines: [kubectl@1.20.3]
  verdict: fail
  error: 'rawResources failed to read Resources: id ''"~G_v1_ConfigMap|shop|~P|settings|~S"'' already used'
- engines: [kubectl@1.21.2, kubectl@1.22.4, kubectl@1.23.6]
  verdict: pass
  error: 'accumulating resources: accumulation err=''merging resources from ''second.yaml'': may not add resource with an already registered id: ~G_v1_ConfigMap|shop|settings'': got file ''second.yaml'', but ''<root>/second.yaml'' must be a directory to be a root'
- engines: [kustomize@v4.5.3, kubectl@1.24.3]
  verdict: pass
  error: 'accumulating resources: accumulation err=''merging resources from ''second.yaml'': may not add resource with an already registered id: ConfigMap.v1.[noGrp]/settings.shop'': ''<root>/second.yaml'' must be a directory so that it can used as a build root'
- engines: [kustomize@v4.5.7, kustomize@v5.0.1, kustomize@v5.0.3, kubectl@1.29.4, kustomize@v5.1.0, kustomize@v5.2.1, kustomize@v5.3.0, kustomize@v5.4.0, kustomize@v5.4.2, kustomize@v5.4.3, kustomize@v5.5.0, kustomize@v5.6.0, kustomize@v5.7.0, kubectl@1.34.3, kustomize@v5.7.1, kustomize@v5.8.0, kustomize@v5.8.1, kustomize@v5.8.2, kustomize@v5.8.3, library, reference, flux@v1.41.0]
  verdict: pass
  error: 'accumulating resources: accumulation err=''merging resources from ''second.yaml'': may not add resource with an already registered id: ConfigMap.v1.[noGrp]/settings.shop'': must build at directory: ''<root>/second.yaml'': file is not directory'
- engines: [apply-setters@v0.2.0, argocd@v3.2.12]
  verdict: unsupported
  notRun: true
