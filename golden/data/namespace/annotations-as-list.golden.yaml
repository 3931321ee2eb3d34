# Recorded by `kustcheck run --update`. Do not edit.
schema: 2
digest: 0cd6193dc7dfd5fa
outcomes:
- engines: [kubectl@1.20.3]
  verdict: pass
  output: |
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      annotations:
      - painted
      name: demo
      namespace: dev
- engines: [kubectl@1.21.2, kubectl@1.22.4, kubectl@1.23.6, kustomize@v4.5.3, kubectl@1.24.3]
  verdict: pass
  output: |
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: demo
      namespace: dev
- engines: [kustomize@v4.5.7]
  verdict: crash
  error: 'panic: wrong Node Kind for metadata.annotations expected: MappingNode was SequenceNode: value: {- painted} (in resource.(*Resource).appendCsvAnnotation)'
- engines: [kustomize@v5.0.1, kustomize@v5.0.3, kubectl@1.29.4, kustomize@v5.1.0, kustomize@v5.2.1, kustomize@v5.3.0, kustomize@v5.4.0, kustomize@v5.4.2, kustomize@v5.4.3, kustomize@v5.5.0, kustomize@v5.6.0, kustomize@v5.7.0, kubectl@1.34.3, kustomize@v5.7.1, kustomize@v5.8.0, kustomize@v5.8.1, kustomize@v5.8.2, kustomize@v5.8.3, library]
  verdict: crash
  error: 'panic: runtime error: index out of range [1] with length 1 (in yaml.visitFieldsWhileTrue)'
- engines: [reference]
  verdict: pass
  error: |-
    resources.yaml:6: metadata.annotations[0]: kustomize panics here: runtime error: index out of range [1] with length 1, in yaml.visitFieldsWhileTrue
    together with kustomization.yaml:3: namespace
- engines: [apply-setters@v0.2.0, argocd@v3.2.12]
  verdict: unsupported
  notRun: true
- engines: [flux@v1.41.0]
  verdict: pass
  error: 'recovered from kustomize build panic: runtime error: index out of range [1] with length 1'
