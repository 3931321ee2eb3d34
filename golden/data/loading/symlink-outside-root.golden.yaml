# Recorded by `kustcheck run --update`. Do not edit.
schema: 2
digest: c6e828531a826a94
outcomes:
- engines: [kubectl@1.20.3]
  verdict: pass
  error: 'rawResources failed to read Resources: Load from path link.yaml failed: security; file ''link.yaml'' is not in or below ''<root>/app'''
- engines: [kubectl@1.21.2, kubectl@1.22.4, kubectl@1.23.6]
  verdict: pass
  error: 'accumulating resources: accumulation err=''accumulating resources from ''link.yaml'': security; file ''<root>/app/link.yaml'' is not in or below ''<root>/app'''': got file ''settings.yaml'', but ''<root>/app/link.yaml'' must be a directory to be a root'
- engines: [kustomize@v4.5.3, kubectl@1.24.3]
  verdict: pass
  error: 'accumulating resources: accumulation err=''accumulating resources from ''link.yaml'': security; file ''<root>/app/link.yaml'' is not in or below ''<root>/app'''': ''<root>/app/link.yaml'' must be a directory so that it can used as a build root'
- engines: [kustomize@v4.5.7, kustomize@v5.0.1, kustomize@v5.0.3, kubectl@1.29.4, kustomize@v5.1.0, kustomize@v5.2.1, kustomize@v5.3.0, kustomize@v5.4.0, kustomize@v5.4.2, kustomize@v5.4.3, kustomize@v5.5.0, kustomize@v5.6.0, kustomize@v5.7.0, kubectl@1.34.3, kustomize@v5.7.1, kustomize@v5.8.0, kustomize@v5.8.1, kustomize@v5.8.2, kustomize@v5.8.3, library, reference]
  verdict: pass
  error: 'accumulating resources: accumulation err=''accumulating resources from ''link.yaml'': security; file ''<root>/app/link.yaml'' is not in or below ''<root>/app'''': must build at directory: ''<root>/app/link.yaml'': file is not directory'
- engines: [apply-setters@v0.2.0, argocd@v3.2.12]
  verdict: unsupported
  notRun: true
- engines: [flux@v1.41.0]
  verdict: fail
  output: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: settings
