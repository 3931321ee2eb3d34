# Recorded by `kustcheck run --update`. Do not edit.
schema: 2
digest: 322b0ebad5fa7237
outcomes:
- engines: [kubectl@1.20.3]
  verdict: unsupported
  error: 'json: unknown field "transformers"'
- engines: [kubectl@1.21.2, kubectl@1.22.4]
  verdict: pass
  error: |-
    considering field 'spec/watch' of object
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: gear
      annotations:
        config.kubernetes.io/previousKinds: Widget
        config.kubernetes.io/previousNames: gear
        config.kubernetes.io/previousNamespaces: default
      namespace: shop
    spec:
      watch:
        namespace: old
    : wrong Node Kind for spec.watch expected: ScalarNode was MappingNode: value: {namespace: old}
- engines: [kubectl@1.23.6]
  verdict: pass
  error: |-
    considering field 'spec/watch' of object
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: gear
      annotations:
        internal.config.kubernetes.io/previousKinds: Widget
        internal.config.kubernetes.io/previousNames: gear
        internal.config.kubernetes.io/previousNamespaces: default
      namespace: shop
    spec:
      watch:
        namespace: old
    : wrong Node Kind for spec.watch expected: ScalarNode was MappingNode: value: {namespace: old}
- engines: [kustomize@v4.5.3, kubectl@1.24.3, kustomize@v4.5.7]
  verdict: pass
  error: 'considering field ''spec/watch'' of object Widget.v1.example.com/gear.shop: wrong Node Kind for spec.watch expected: ScalarNode was MappingNode: value: {namespace: old}'
- engines: [kustomize@v5.0.1, kustomize@v5.0.3, kubectl@1.29.4, kustomize@v5.1.0, kustomize@v5.2.1, kustomize@v5.3.0, kustomize@v5.4.0, kustomize@v5.4.2, kustomize@v5.4.3, kustomize@v5.5.0, kustomize@v5.6.0, kustomize@v5.7.0, kubectl@1.34.3, kustomize@v5.7.1, kustomize@v5.8.0, kustomize@v5.8.1, kustomize@v5.8.2, kustomize@v5.8.3, library, reference, flux@v1.41.0]
  verdict: pass
  error: |-
    namespace field specs must target scalar nodes: considering field 'spec/watch' of object Widget.v1.example.com/gear.shop: wrong node kind: expected ScalarNode but got MappingNode: node contents:
    namespace: old
- engines: [apply-setters@v0.2.0, argocd@v3.2.12]
  verdict: unsupported
  notRun: true
