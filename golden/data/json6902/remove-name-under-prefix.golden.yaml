# Recorded by `kustcheck run --update`. Do not edit.
schema: 2
digest: 395d1d05a4c20e0a
outcomes:
- engines: [kubectl@1.20.3]
  verdict: unsupported
  error: 'json: cannot unmarshal object into Go struct field Kustomization.patchesStrategicMerge of type patch.StrategicMerge'
- engines: [kubectl@1.21.2, kubectl@1.22.4, kustomize@v5.0.1, kustomize@v5.0.3, kubectl@1.29.4, kustomize@v5.1.0, kustomize@v5.2.1, kustomize@v5.3.0, kustomize@v5.4.0, kustomize@v5.4.2, kustomize@v5.4.3, kustomize@v5.5.0, kustomize@v5.6.0, kustomize@v5.7.0, kubectl@1.34.3, kustomize@v5.7.1, kustomize@v5.8.0, kustomize@v5.8.1, kustomize@v5.8.2, kustomize@v5.8.3, library]
  verdict: crash
  error: 'panic: number of previous names, number of previous namespaces, number of previous kinds not equal (in resource.(*Resource).PrevIds)'
- engines: [kubectl@1.23.6, kustomize@v4.5.3, kubectl@1.24.3, kustomize@v4.5.7]
  verdict: pass
  error: missing metadata.name in object {{v1 ConfigMap} {{ } map[] map[internal.config.kubernetes.io/prefixes:dev- internal.config.kubernetes.io/previousKinds:ConfigMap,ConfigMap internal.config.kubernetes.io/previousNames:settings internal.config.kubernetes.io/previousNamespaces:default,default]}}
- engines: [reference]
  verdict: pass
  error: |-
    kustomization.yaml:8: patches[0].patch[0]: kustomize panics here: number of previous names, number of previous namespaces, number of previous kinds not equal, in resource.(*Resource).PrevIds
    together with kustomization.yaml:1: namePrefix
- engines: [apply-setters@v0.2.0, argocd@v3.2.12]
  verdict: unsupported
  notRun: true
- engines: [flux@v1.41.0]
  verdict: pass
  error: 'recovered from kustomize build panic: number of previous names, number of previous namespaces, number of previous kinds not equal'
