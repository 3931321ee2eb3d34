# Recorded by `kustcheck run --update`. Do not edit.
schema: 1
digest: 5c096516cfc10c1a
outcomes:
- engines: [kubectl@1.24.3]
  verdict: pass
  error: 'accumulating resources: accumulation err=''accumulating resources from ''gone.yaml'': evalsymlink failure on ''<root>/gone.yaml'' : lstat <root>/gone.yaml: no such file or directory'': evalsymlink failure on ''<root>/gone.yaml'' : lstat <root>/gone.yaml: no such file or directory'
- engines: [kustomize@v4.5.7, kustomize@v5.8.2, library, reference]
  verdict: pass
  error: 'accumulating resources: accumulation err=''accumulating resources from ''gone.yaml'': evalsymlink failure on ''<root>/gone.yaml'' : lstat <root>/gone.yaml: no such file or directory'': must build at directory: not a valid directory: evalsymlink failure on ''<root>/gone.yaml'' : lstat <root>/gone.yaml: no such file or directory'
