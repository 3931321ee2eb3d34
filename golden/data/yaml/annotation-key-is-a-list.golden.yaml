# Recorded by `kustcheck run --update`. Do not edit.
schema: 2
digest: a9809a2f2688a45d
outcomes:
- engines: [kubectl@1.20.3]
  verdict: pass
  error: |-
    rawResources failed to read Resources: YAML file [resources.yaml] encounters a format error.
    error converting YAML to JSON: yaml: invalid map key: []interface {}{"owner"}
- engines: [kubectl@1.21.2]
  verdict: pass
  output: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      annotations: {}
      name: settings
- engines: [kubectl@1.22.4, kubectl@1.23.6, kustomize@v4.5.3, kubectl@1.24.3, kustomize@v4.5.7]
  verdict: crash
  error: 'panic: wrong Node Kind for metadata.annotations expected: ScalarNode was MappingNode: value: {{}} (in resource.(*Resource).RemoveBuildAnnotations)'
- engines: [kustomize@v5.0.1, kustomize@v5.0.3, kustomize@v5.1.0, kustomize@v5.2.1, kustomize@v5.3.0, kustomize@v5.4.0, kustomize@v5.4.2, kustomize@v5.4.3, kustomize@v5.5.0, kustomize@v5.6.0, kustomize@v5.7.0, kubectl@1.34.3, kustomize@v5.7.1, kustomize@v5.8.0, kustomize@v5.8.1, kustomize@v5.8.2, kustomize@v5.8.3, library]
  verdict: crash
  error: |-
    panic: wrong node kind: expected ScalarNode but got MappingNode: node contents:
    	{}
    	 (in resource.(*Resource).RemoveBuildAnnotations)
- engines: [kubectl@1.29.4]
  verdict: crash
  error: |-
    panic: wrong node kind: expected ScalarNode but got MappingNode: node contents:
    {} (in resource.(*Resource).RemoveBuildAnnotations)
- engines: [reference]
  verdict: pass
  error: 'resources.yaml:6: metadata.annotations: kustomize panics here: wrong node kind: expected ScalarNode but got MappingNode, in resource.(*Resource).RemoveBuildAnnotations'
- engines: [apply-setters@v0.2.0, argocd@v3.2.12]
  verdict: unsupported
  notRun: true
- engines: [flux@v1.41.0]
  verdict: pass
  error: |-
    recovered from kustomize build panic: wrong node kind: expected ScalarNode but got MappingNode: node contents:
    {}
