# Recorded by `kustcheck run --update`. Do not edit.
schema: 2
digest: 69c270e893d7a940
outcomes:
- engines: [kubectl@1.20.3]
  verdict: fail
  error: conflict between map[string]interface {}{"apiVersion":"example.com/v1", "kind":"Task", "metadata":map[string]interface {}{"name":"demo"}, "spec":map[string]interface {}{"steps":[]interface {}{map[string]interface {}{"env":[]interface {}{map[string]interface {}{"name":"SIZE", "value":"large"}}, "name":"compile"}}}} and map[string]interface {}{"apiVersion":"example.com/v1", "kind":"Task", "metadata":map[string]interface {}{"name":"demo"}, "spec":map[string]interface {}{"steps":[]interface {}{map[string]interface {}{"env":[]interface {}{map[string]interface {}{"name":"MODE", "value":"fast"}}, "name":"compile"}}}}
- engines: [kubectl@1.21.2]
  verdict: fail
  output: |
    apiVersion: example.com/v1
    kind: Task
    metadata:
      name: demo
    spec:
      steps:
      - env:
        - name: MODE
          value: fast
        name: compile
- engines: [kubectl@1.22.4, kubectl@1.23.6, kustomize@v4.5.3, kubectl@1.24.3, kustomize@v4.5.7]
  verdict: pass
  output: &output1 |
    apiVersion: example.com/v1
    kind: Task
    metadata:
      name: demo
    spec:
      steps:
      - env:
        - name: MODE
          value: fast
        - name: SIZE
          value: large
        - name: COLOR
          value: red
        name: compile
- engines: [kustomize@v5.0.1, kustomize@v5.0.3, kubectl@1.29.4, kustomize@v5.1.0, kustomize@v5.2.1, kustomize@v5.3.0, kustomize@v5.4.0, kustomize@v5.4.2, kustomize@v5.4.3, kustomize@v5.5.0, kustomize@v5.6.0, kustomize@v5.7.0, kubectl@1.34.3, kustomize@v5.7.1, kustomize@v5.8.0, kustomize@v5.8.1, kustomize@v5.8.2, kustomize@v5.8.3, library, reference, flux@v1.41.0]
  verdict: pass
  warnings: '# Warning: ''patchesStrategicMerge'' is deprecated. Please use ''patches'' instead. Run ''kustomize edit fix'' to update your Kustomization automatically.'
  output: *output1
- engines: [apply-setters@v0.2.0, argocd@v3.2.12]
  verdict: unsupported
  notRun: true
