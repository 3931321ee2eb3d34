# Recorded by `kustcheck run --update`. Do not edit.
schema: 2
digest: 8432ad5d87fb8091
outcomes:
- engines: [kubectl@1.20.3]
  verdict: pass
  error: |-
    rawResources failed to read Resources: YAML file [widget.yaml] encounters a format error.
    error converting YAML to JSON: yaml: line 9: found unexpected end of stream
- engines: [kubectl@1.21.2]
  verdict: pass
  error: 'accumulating resources: accumulation err=''accumulating resources from ''widget.yaml'': yaml: line 9: found unexpected end of stream'': got file ''widget.yaml'', but ''<root>/widget.yaml'' must be a directory to be a root'
- engines: [kubectl@1.22.4, kubectl@1.23.6, kubectl@1.24.3]
  verdict: crash
  error: |-
    panic: runtime error: invalid memory address or nil pointer dereference [recovered]
    	panic: runtime error: invalid memory address or nil pointer dereference (in yaml.handleErr)
- engines: [kustomize@v4.5.3, kustomize@v4.5.7]
  verdict: crash
  error: 'panic: runtime error: invalid memory address or nil pointer dereference [recovered, repanicked] (in yaml.handleErr)'
- engines: [kustomize@v5.0.1, kustomize@v5.0.3, kubectl@1.29.4, kustomize@v5.1.0, kustomize@v5.2.1, kustomize@v5.3.0, kustomize@v5.4.0, kustomize@v5.4.2, kustomize@v5.4.3, kustomize@v5.5.0, kustomize@v5.6.0, kustomize@v5.7.0, kubectl@1.34.3, kustomize@v5.7.1, kustomize@v5.8.0, kustomize@v5.8.1, kustomize@v5.8.2, kustomize@v5.8.3, library, reference, flux@v1.41.0]
  verdict: pass
  error: 'accumulating resources: accumulating resources from ''widget.yaml'': MalformedYAMLError: yaml: line 8: found unexpected end of stream in File: widget.yaml'
- engines: [apply-setters@v0.2.0, argocd@v3.2.12]
  verdict: unsupported
  notRun: true
