# Recorded by `kustcheck run --update`. Do not edit.
schema: 2
digest: 649f771112803385
outcomes:
- engines: [kubectl@1.20.3]
  verdict: fail
  error: map[string]interface {}{"size":3} is expected to be either a string or a []interface{}
- engines: [kubectl@1.21.2, kubectl@1.22.4]
  verdict: fail
  error: |-
    updating name reference in 'spec/pool' field of 'example.com_v1_Widget|~X|dev-gear': considering field 'spec/pool' of object
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: dev-gear
      annotations:
        config.kubernetes.io/prefixes: dev-
        config.kubernetes.io/previousKinds: Widget
        config.kubernetes.io/previousNames: gear
        config.kubernetes.io/previousNamespaces: default
    spec:
      pool:
        size: 3
    : path config error; no 'name' field in node
- engines: [kubectl@1.23.6]
  verdict: fail
  error: |-
    updating name reference in 'spec/pool' field of 'example.com_v1_Widget|~X|dev-gear': considering field 'spec/pool' of object
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: dev-gear
      annotations:
        internal.config.kubernetes.io/prefixes: dev-
        internal.config.kubernetes.io/previousKinds: Widget
        internal.config.kubernetes.io/previousNames: gear
        internal.config.kubernetes.io/previousNamespaces: default
    spec:
      pool:
        size: 3
    : path config error; no 'name' field in node
- engines: [kustomize@v4.5.3, kubectl@1.24.3, kustomize@v4.5.7, kustomize@v5.0.1, kustomize@v5.0.3, kubectl@1.29.4, kustomize@v5.1.0, kustomize@v5.2.1, kustomize@v5.3.0, kustomize@v5.4.0, kustomize@v5.4.2, kustomize@v5.4.3, kustomize@v5.5.0, kustomize@v5.6.0, kustomize@v5.7.0, kubectl@1.34.3, kustomize@v5.7.1, kustomize@v5.8.0, kustomize@v5.8.1, kustomize@v5.8.2, kustomize@v5.8.3, library, reference, flux@v1.41.0]
  verdict: fail
  error: 'updating name reference in ''spec/pool'' field of ''Widget.v1.example.com/dev-gear.[noNs]'': considering field ''spec/pool'' of object Widget.v1.example.com/dev-gear.[noNs]: path config error; no ''name'' field in node'
- engines: [apply-setters@v0.2.0, argocd@v3.2.12]
  verdict: unsupported
  notRun: true
