# Recorded by `kustcheck run --update`. Do not edit.
schema: 2
digest: e099636a58a135de
outcomes:
- engines: [kubectl@1.20.3, kustomize@v4.5.3, kubectl@1.24.3, kustomize@v4.5.7, kustomize@v5.0.1, kustomize@v5.0.3, kubectl@1.29.4, kustomize@v5.1.0, kustomize@v5.2.1, kustomize@v5.3.0, kustomize@v5.4.0, kustomize@v5.4.2, kustomize@v5.4.3, kustomize@v5.5.0, kustomize@v5.6.0, kustomize@v5.7.0, kubectl@1.34.3, kustomize@v5.7.1, kustomize@v5.8.0, kustomize@v5.8.1, kustomize@v5.8.2, kustomize@v5.8.3, library, reference, flux@v1.41.0]
  verdict: pass
  output: |
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: dev-demo
    spec:
      large:
        color: red
        size: 9
      small:
        color: red
        size: 1
- engines: [kubectl@1.21.2, kubectl@1.22.4, kubectl@1.23.6]
  verdict: fail
  error: 'map[string]interface {}{"apiVersion":"example.com/v1", "kind":"Widget", "metadata":map[string]interface {}{"name":"dev-demo"}, "spec":map[string]interface {}{"large":map[interface {}]interface {}{"color":"red", "size":9}, "small":map[string]interface {}{"color":"red", "size":1}}}: json: unsupported type: map[interface {}]interface {}'
- engines: [apply-setters@v0.2.0, argocd@v3.2.12]
  verdict: unsupported
  notRun: true
