# Recorded by `kustcheck run --update`. Do not edit.
schema: 2
digest: 72b2124ccedbead7
outcomes:
- engines: [kubectl@1.20.3]
  verdict: unsupported
  error: 'rawResources failed to read Resources: Load from path base failed: ''base'' must be a file (got d=''<root>/base'')'
- engines: [kubectl@1.21.2, kubectl@1.22.4, kubectl@1.23.6, kustomize@v4.5.3, kubectl@1.24.3, kustomize@v4.5.7, kustomize@v5.0.1, kustomize@v5.0.3, kubectl@1.29.4, kustomize@v5.1.0, kustomize@v5.2.1, kustomize@v5.3.0, kustomize@v5.4.0, kustomize@v5.4.2, kustomize@v5.4.3, kustomize@v5.5.0, kustomize@v5.6.0, kustomize@v5.7.0, kubectl@1.34.3, kustomize@v5.7.1, kustomize@v5.8.0, kustomize@v5.8.1, kustomize@v5.8.2, library, flux@v1.41.0]
  verdict: crash
  error: 'fatal: json: unsupported type: map[interface {}]interface {}'
- engines: [kustomize@v5.8.3]
  verdict: crash
  error: 'fatal: json: unsupported value: jsontext: object member name must be a string within "/metadata/labels" after offset 339'
- engines: [reference]
  verdict: pass
  error: |-
    base/kustomization.yaml: kustomize exits on this file: json: unsupported type, in resource.(*Resource).MustYaml
    together with copy/kustomization.yaml:6: resources[0]
    together with kustomization.yaml
    together with base/resources.yaml:14: spec.volumes[0].configMap.name
- engines: [apply-setters@v0.2.0, argocd@v3.2.12]
  verdict: unsupported
  notRun: true
