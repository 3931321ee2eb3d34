# Recorded by `kustcheck run --update`. Do not edit.
schema: 2
digest: 79c0864750e9c044
outcomes:
- engines: [kubectl@1.20.3]
  verdict: pass
  error: |-
    rawResources failed to read Resources: YAML file [settings.yaml] encounters a format error.
    error unmarshaling JSON: while decoding JSON: Object 'Kind' is missing in '{"apiVersion":"v1","metadata":{"name":"settings"}}'
- engines: [kubectl@1.21.2, kubectl@1.22.4, kubectl@1.23.6]
  verdict: pass
  error: 'accumulating resources: accumulation err=''accumulating resources from ''settings.yaml'': missing kind in object {{v1 } {{settings } map[] map[]}}'': got file ''settings.yaml'', but ''<root>/settings.yaml'' must be a directory to be a root'
- engines: [kustomize@v4.5.3, kubectl@1.24.3]
  verdict: pass
  error: 'accumulating resources: accumulation err=''accumulating resources from ''settings.yaml'': missing kind in object {{v1 } {{settings } map[] map[]}}'': ''<root>/settings.yaml'' must be a directory so that it can used as a build root'
- engines: [kustomize@v4.5.7, kustomize@v5.0.1, kustomize@v5.0.3, kubectl@1.29.4, kustomize@v5.1.0, kustomize@v5.2.1, kustomize@v5.3.0, kustomize@v5.4.0, kustomize@v5.4.2, kustomize@v5.4.3, kustomize@v5.5.0, kustomize@v5.6.0, kustomize@v5.7.0, kubectl@1.34.3, kustomize@v5.7.1, kustomize@v5.8.0, kustomize@v5.8.1, kustomize@v5.8.2, kustomize@v5.8.3, library, reference, flux@v1.41.0]
  verdict: pass
  error: 'accumulating resources: accumulation err=''accumulating resources from ''settings.yaml'': missing kind in object {{v1 } {{settings } map[] map[]}}'': must build at directory: ''<root>/settings.yaml'': file is not directory'
- engines: [apply-setters@v0.2.0, argocd@v3.2.12]
  verdict: unsupported
  notRun: true
