# Recorded by `kustcheck run --update`. Do not edit.
schema: 2
digest: dec44d920ff7b9a7
outcomes:
- engines: [kubectl@1.20.3]
  verdict: unsupported
  error: 'rawResources failed to read Resources: Load from path https://git.example.com/team/platform.git//base?timeout=1s failed: evalsymlink failure on ''<root>/https:/git.example.com/team/platform.git/base?timeout=1s'' : lstat <root>/https:: no such file or directory'
- engines: [kubectl@1.21.2]
  verdict: unsupported
  error: 'accumulating resources: accumulation err=''accumulating resources from ''https://git.example.com/team/platform.git//base?timeout=1s'': missing Resource metadata'': evalsymlink failure on ''<tmp>/kustomize/base?timeout=1s'' : lstat <tmp>/kustomize/base?timeout=1s: no such file or directory'
- engines: [kubectl@1.22.4, kubectl@1.23.6]
  verdict: pass
  error: 'accumulating resources: accumulation err=''accumulating resources from ''https://git.example.com/team/platform.git//base?timeout=1s'': missing Resource metadata'': hit 1s timeout running ''git fetch --depth=1 origin HEAD'''
- engines: [kustomize@v4.5.3, kubectl@1.24.3, kustomize@v4.5.7]
  verdict: pass
  error: 'accumulating resources: accumulation err=''accumulating resources from ''https://git.example.com/team/platform.git//base?timeout=1s'': URL is a git repository'': hit 1s timeout running ''git fetch --depth=1 origin HEAD'''
- engines: [kustomize@v5.0.1, kustomize@v5.0.3, kubectl@1.29.4, kustomize@v5.1.0, kustomize@v5.2.1, kustomize@v5.3.0, kustomize@v5.4.0, kustomize@v5.4.2, kustomize@v5.4.3, kustomize@v5.5.0, kustomize@v5.6.0, kustomize@v5.7.0, kubectl@1.34.3, kustomize@v5.7.1, kustomize@v5.8.0, kustomize@v5.8.1, kustomize@v5.8.2, kustomize@v5.8.3, library, reference]
  verdict: pass
  error: 'accumulating resources: accumulation err=''accumulating resources from ''https://git.example.com/team/platform.git//base?timeout=1s'': URL is a git repository'': hit 1s timeout running ''git fetch --depth=1 https://git.example.com/team/platform.git HEAD'''
- engines: [apply-setters@v0.2.0, argocd@v3.2.12, flux@v1.41.0]
  verdict: unsupported
  notRun: true
