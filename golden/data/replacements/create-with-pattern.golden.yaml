# Recorded by `kustcheck run --update`. Do not edit.
schema: 2
digest: 9363ad93b3684d37
outcomes:
- engines: [kubectl@1.20.3, kubectl@1.21.2]
  verdict: unsupported
  error: 'json: unknown field "replacements"'
- engines: [kubectl@1.22.4, kubectl@1.23.6, kustomize@v4.5.3, kubectl@1.24.3, kustomize@v4.5.7]
  verdict: pass
  output: |
    apiVersion: v1
    data:
      color: blue
    kind: ConfigMap
    metadata:
      name: settings
    ---
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: demo
    spec:
      parts:
      - name: wall
      - color: blue
        name: ^door$
- engines: [kustomize@v5.0.1, kustomize@v5.0.3, kubectl@1.29.4, kustomize@v5.1.0, kustomize@v5.2.1, kustomize@v5.3.0, kustomize@v5.4.0, kustomize@v5.4.2, kustomize@v5.4.3, kustomize@v5.5.0, kustomize@v5.6.0, kustomize@v5.7.0, kubectl@1.34.3, kustomize@v5.7.1, kustomize@v5.8.0, kustomize@v5.8.1, kustomize@v5.8.2, kustomize@v5.8.3, library, flux@v1.41.0]
  verdict: timeout
  error: did not finish within the time limit
- engines: [reference]
  verdict: pass
  error: 'kustomization.yaml:12: replacements[0].targets[0].fieldPaths[0]: kustomize never ends here: the list element that it creates does not match the path that asks for it, in yaml.(*PathMatcher).doSeq'
- engines: [apply-setters@v0.2.0, argocd@v3.2.12]
  verdict: unsupported
  notRun: true
