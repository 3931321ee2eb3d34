# Recorded by `kustcheck run --update`. Do not edit.
schema: 2
digest: 6aa5f095057b1456
outcomes:
- engines: [kubectl@1.20.3]
  verdict: pass
  error: |-
    rawResources failed to read Resources: YAML file [widget.yaml] encounters a format error.
    error converting YAML to JSON: yaml: anchor 'self' value contains itself
- engines: [kubectl@1.21.2, kubectl@1.22.4]
  verdict: pass
  error: 'map[string]interface {}(nil): yaml: anchor ''self'' value contains itself'
- engines: [kubectl@1.23.6]
  verdict: crash
  error: 'fatal error: stack overflow'
- engines: [kustomize@v4.5.3, kubectl@1.24.3, kustomize@v4.5.7, kustomize@v5.0.1, kustomize@v5.0.3, kubectl@1.29.4, kustomize@v5.1.0, kustomize@v5.2.1, kustomize@v5.3.0, kustomize@v5.4.0, kustomize@v5.4.2, kustomize@v5.4.3, kustomize@v5.5.0, kustomize@v5.6.0, kustomize@v5.7.0, kubectl@1.34.3, kustomize@v5.7.1, kustomize@v5.8.0, kustomize@v5.8.1, kustomize@v5.8.2, kustomize@v5.8.3, library, flux@v1.41.0]
  verdict: timeout
  error: did not finish within the time limit
- engines: [reference]
  verdict: pass
  error: 'widget.yaml:7: spec.loop.inner: kustomize never ends here: the alias lies inside its own anchor, in yaml.deAnchor'
- engines: [apply-setters@v0.2.0, argocd@v3.2.12]
  verdict: unsupported
  notRun: true
