# Recorded by `kustcheck run --update`. Do not edit.
schema: 2
digest: a00819b750b03ee0
outcomes:
- engines: [kubectl@1.20.3, kubectl@1.21.2]
  verdict: unsupported
  error: 'json: unknown field "replacements"'
- engines: [kubectl@1.22.4, kubectl@1.23.6]
  verdict: fail
  error: |-
    wrong Node Kind for data.app.yaml expected: MappingNode was ScalarNode: value: {|
      host: {}}
- engines: [kustomize@v4.5.3, kubectl@1.24.3]
  verdict: fail
  error: |-
    wrong Node Kind for  expected: MappingNode was ScalarNode: value: {|
      host: {}}
- engines: [kustomize@v4.5.7]
  verdict: fail
  error: |-
    error finding field in replacement target: wrong Node Kind for  expected: MappingNode was ScalarNode: value: {|
      host: {}}
- engines: [kustomize@v5.0.1, kustomize@v5.0.3, kubectl@1.29.4, kustomize@v5.1.0, kustomize@v5.2.1, kustomize@v5.3.0, kustomize@v5.4.0, kustomize@v5.4.2, kustomize@v5.4.3, kustomize@v5.5.0, kustomize@v5.6.0, kustomize@v5.7.0, kubectl@1.34.3, kustomize@v5.7.1]
  verdict: fail
  error: |-
    unable to find field "data.app\\.yaml.host" in replacement target: wrong node kind: expected MappingNode but got ScalarNode: node contents:
    |
      host: {}
- engines: [kustomize@v5.8.0, kustomize@v5.8.1, kustomize@v5.8.2, kustomize@v5.8.3, library, reference, flux@v1.41.0]
  verdict: fail
  output: |
    apiVersion: v1
    data:
      app.yaml: 'host: db'
      job.yaml: 'host: "db"'
      plain: db
      quoted: db
    kind: ConfigMap
    metadata:
      name: settings
- engines: [apply-setters@v0.2.0, argocd@v3.2.12]
  verdict: unsupported
  notRun: true
