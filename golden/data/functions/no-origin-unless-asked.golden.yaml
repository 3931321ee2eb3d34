# Recorded by `kustcheck run --update`. Do not edit.
schema: 2
digest: 8b72df96162ecc22
outcomes:
- engines: [kubectl@1.20.3, kubectl@1.21.2, kubectl@1.22.4, kubectl@1.23.6, kubectl@1.24.3, kubectl@1.29.4, kubectl@1.34.3, apply-setters@v0.2.0, argocd@v3.2.12, flux@v1.41.0]
  verdict: unsupported
  notRun: true
- engines: [kustomize@v4.5.3, kustomize@v4.5.7]
  verdict: fail
  error: 'couldn''t execute function: fork/exec ./probe: no such file or directory'
- engines: [kustomize@v5.0.1, kustomize@v5.0.3]
  verdict: fail
  output: |
    apiVersion: v1
    data:
      color: red
    kind: ConfigMap
    metadata:
      name: settings-d7568b82h8
    ---
    apiVersion: v1
    kind: Service
    metadata:
      name: web
    ---
    apiVersion: example.com/v1
    given:
    - apiVersion: v1
      kind: Service
      metadata:
        annotations:
          config.k8s.io/id: "2"
          config.kubernetes.io/index: "1"
          internal.config.kubernetes.io/annotations-migration-resource-id: "1"
          internal.config.kubernetes.io/id: "2"
          internal.config.kubernetes.io/index: "1"
          kustomize.config.k8s.io/id: |
            kind: Service
            name: web
            version: v1
        name: web
    - apiVersion: v1
      data:
        color: red
      kind: ConfigMap
      metadata:
        annotations:
          config.k8s.io/id: "3"
          config.kubernetes.io/index: "2"
          internal.config.kubernetes.io/annotations-migration-resource-id: "2"
          internal.config.kubernetes.io/generatorBehavior: unspecified
          internal.config.kubernetes.io/id: "3"
          internal.config.kubernetes.io/index: "2"
          internal.config.kubernetes.io/needsHashSuffix: enabled
          kustomize.config.k8s.io/id: |
            kind: ConfigMap
            name: settings
            version: v1
        name: settings
    - apiVersion: example.com/v1
      kind: Probe
      metadata:
        annotations:
          config.kubernetes.io/function: |
            exec: {path: ./probe}
          config.kubernetes.io/local-config: "true"
        name: probe
      spec:
        patch:
        - op: add
          path: /items/0/given
          value: []
        - from: /items/1
          op: copy
          path: /items/0/given/-
        - from: /items/2
          op: copy
          path: /items/0/given/-
        - from: /functionConfig
          op: copy
          path: /items/0/given/-
    kind: Call
    metadata:
      name: seen
- engines: [kustomize@v5.1.0, kustomize@v5.2.1, kustomize@v5.3.0, kustomize@v5.4.0, kustomize@v5.4.2, kustomize@v5.4.3, kustomize@v5.5.0, kustomize@v5.6.0, kustomize@v5.7.0, kustomize@v5.7.1, kustomize@v5.8.0, kustomize@v5.8.1, kustomize@v5.8.2, kustomize@v5.8.3, library, reference]
  verdict: pass
  output: |
    apiVersion: v1
    data:
      color: red
    kind: ConfigMap
    metadata:
      name: settings-d7568b82h8
    ---
    apiVersion: v1
    kind: Service
    metadata:
      name: web
    ---
    apiVersion: example.com/v1
    given:
    - apiVersion: v1
      data:
        color: red
      kind: ConfigMap
      metadata:
        annotations:
          config.k8s.io/id: "2"
          config.kubernetes.io/index: "1"
          internal.config.kubernetes.io/annotations-migration-resource-id: "1"
          internal.config.kubernetes.io/generatorBehavior: unspecified
          internal.config.kubernetes.io/id: "2"
          internal.config.kubernetes.io/index: "1"
          internal.config.kubernetes.io/needsHashSuffix: enabled
          kustomize.config.k8s.io/id: |
            kind: ConfigMap
            name: settings
            version: v1
        name: settings
    - apiVersion: v1
      kind: Service
      metadata:
        annotations:
          config.k8s.io/id: "3"
          config.kubernetes.io/index: "2"
          internal.config.kubernetes.io/annotations-migration-resource-id: "2"
          internal.config.kubernetes.io/id: "3"
          internal.config.kubernetes.io/index: "2"
          kustomize.config.k8s.io/id: |
            kind: Service
            name: web
            version: v1
        name: web
    - apiVersion: example.com/v1
      kind: Probe
      metadata:
        annotations:
          config.kubernetes.io/function: |
            exec: {path: ./probe}
          config.kubernetes.io/local-config: "true"
        name: probe
      spec:
        patch:
        - op: add
          path: /items/0/given
          value: []
        - from: /items/1
          op: copy
          path: /items/0/given/-
        - from: /items/2
          op: copy
          path: /items/0/given/-
        - from: /functionConfig
          op: copy
          path: /items/0/given/-
    kind: Call
    metadata:
      name: seen
