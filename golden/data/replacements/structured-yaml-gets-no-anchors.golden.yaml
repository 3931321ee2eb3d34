# Recorded by `kustcheck run --update`. Do not edit.
schema: 2
digest: d2489a53f913308b
outcomes:
- engines: [kubectl@1.20.3, kubectl@1.21.2]
  verdict: unsupported
  error: 'json: unknown field "replacements"'
- engines: [kubectl@1.22.4, kubectl@1.23.6]
  verdict: unsupported
  error: |-
    wrong Node Kind for spec.values expected: MappingNode was ScalarNode: value: {|
      sizes: {}}
- engines: [kustomize@v4.5.3, kubectl@1.24.3]
  verdict: unsupported
  error: |-
    wrong Node Kind for  expected: MappingNode was ScalarNode: value: {|
      sizes: {}}
- engines: [kustomize@v4.5.7]
  verdict: unsupported
  error: |-
    error finding field in replacement target: wrong Node Kind for  expected: MappingNode was ScalarNode: value: {|
      sizes: {}}
- engines: [kustomize@v5.0.1, kustomize@v5.0.3, kubectl@1.29.4, kustomize@v5.1.0, kustomize@v5.2.1, kustomize@v5.3.0, kustomize@v5.4.0, kustomize@v5.4.2, kustomize@v5.4.3, kustomize@v5.5.0, kustomize@v5.6.0, kustomize@v5.7.0, kubectl@1.34.3, kustomize@v5.7.1]
  verdict: unsupported
  error: |-
    unable to find field "spec.values.sizes" in replacement target: wrong node kind: expected MappingNode but got ScalarNode: node contents:
    |
      sizes: {}
- engines: [kustomize@v5.8.0, kustomize@v5.8.1, kustomize@v5.8.2, kustomize@v5.8.3, library, reference, flux@v1.41.0]
  verdict: pass
  output: |
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: demo
    spec:
      sizes:
        large:
          color: red
          size: 9
        small:
          color: red
      values: |-
        sizes:
          small:
            color: red
          large:
            size: 9
            color: red
- engines: [apply-setters@v0.2.0, argocd@v3.2.12]
  verdict: unsupported
  notRun: true
