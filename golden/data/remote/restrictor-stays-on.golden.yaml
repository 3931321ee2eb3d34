# Recorded by `kustcheck run --update`. Do not edit.
schema: 2
digest: b8268562fa2e618b
outcomes:
- engines: [kubectl@1.20.3]
  verdict: unsupported
  error: 'unknown flag: --load_restrictor'
  warnings: load_restrictor is DEPRECATED and will be removed in a future version. Use load-restrictor instead.
- engines: [kubectl@1.21.2, kubectl@1.22.4, kubectl@1.23.6]
  verdict: pass
  error: 'accumulating resources: accumulation err=''accumulating resources from ''https://git.example.com/team/platform.git//base'': missing Resource metadata'': recursed accumulation of path ''<tmp>/kustomize/base'': accumulating resources: accumulation err=''accumulating resources from ''../settings.yaml'': security; file ''<tmp>/kustomize/settings.yaml'' is not in or below ''<tmp>/kustomize/base'''': got file ''settings.yaml'', but ''<tmp>/kustomize/settings.yaml'' must be a directory to be a root'
- engines: [kustomize@v4.5.3, kubectl@1.24.3]
  verdict: pass
  error: 'accumulating resources: accumulation err=''accumulating resources from ''https://git.example.com/team/platform.git//base'': URL is a git repository'': recursed accumulation of path ''<tmp>/kustomize/base'': accumulating resources: accumulation err=''accumulating resources from ''../settings.yaml'': security; file ''<tmp>/kustomize/settings.yaml'' is not in or below ''<tmp>/kustomize/base'''': ''<tmp>/kustomize/settings.yaml'' must be a directory so that it can used as a build root'
- engines: [kustomize@v4.5.7, kustomize@v5.0.1, kustomize@v5.0.3, kubectl@1.29.4, kustomize@v5.1.0, kustomize@v5.2.1, kustomize@v5.3.0, kustomize@v5.4.0, kustomize@v5.4.2, kustomize@v5.4.3, kustomize@v5.5.0, kustomize@v5.6.0, kustomize@v5.7.0, kubectl@1.34.3, kustomize@v5.7.1, kustomize@v5.8.0, kustomize@v5.8.1, kustomize@v5.8.2, kustomize@v5.8.3, library, reference]
  verdict: pass
  error: 'accumulating resources: accumulation err=''accumulating resources from ''https://git.example.com/team/platform.git//base'': URL is a git repository'': recursed accumulation of path ''<tmp>/kustomize/base'': accumulating resources: accumulation err=''accumulating resources from ''../settings.yaml'': security; file ''<tmp>/kustomize/settings.yaml'' is not in or below ''<tmp>/kustomize/base'''': must build at directory: ''<tmp>/kustomize/settings.yaml'': file is not directory'
- engines: [apply-setters@v0.2.0, argocd@v3.2.12, flux@v1.41.0]
  verdict: unsupported
  notRun: true
