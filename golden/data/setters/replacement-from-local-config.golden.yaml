# Recorded by `kustcheck run --update`. Do not edit.
schema: 2
digest: b44180e85ed346e7
outcomes:
- engines: [kubectl@1.20.3, kubectl@1.21.2, kubectl@1.22.4, kubectl@1.23.6, kustomize@v4.5.3, kubectl@1.24.3, kustomize@v4.5.7, kustomize@v5.0.1, kustomize@v5.0.3, kubectl@1.29.4, kustomize@v5.1.0, kustomize@v5.2.1, kustomize@v5.3.0, kustomize@v5.4.0, kustomize@v5.4.2, kustomize@v5.4.3, kustomize@v5.5.0, kustomize@v5.6.0, kustomize@v5.7.0, kubectl@1.34.3, kustomize@v5.7.1, kustomize@v5.8.0, kustomize@v5.8.1, kustomize@v5.8.2, kustomize@v5.8.3, library, argocd@v3.2.12, flux@v1.41.0]
  verdict: unsupported
  notRun: true
- engines: [reference]
  verdict: pass
  output: |
    -- nodegroup.yaml --
    apiVersion: example.com/v1
    kind: NodeGroup
    metadata:
      name: gpu-values
      annotations:
        config.kubernetes.io/local-config: "true"
    spec:
      name: gpu # kpt-set: ${eks.nodegroup.name}
      desiredCapacity: 3 # kpt-set: ${eks.nodegroup.size}
- engines: [apply-setters@v0.2.0]
  verdict: pass
  output: |
    -- kustomization.yaml --
    apiVersion: kustomize.config.k8s.io/v1alpha1
    kind: Component
    resources:
      - nodegroup.yaml
    patches:
      - target:
          kind: ClusterConfig
        patch: |-
          - op: add
            path: /managedNodeGroups/-
            value:
              name: placeholder
    replacements:
      - source:
          kind: NodeGroup
          name: gpu-values
          fieldPath: spec
        targets:
          - select:
              kind: ClusterConfig
            fieldPaths:
              - managedNodeGroups.[name=placeholder]
    -- nodegroup.yaml --
    apiVersion: example.com/v1
    kind: NodeGroup
    metadata:
      name: gpu-values
      annotations:
        config.kubernetes.io/local-config: "true"
    spec:
      name: gpu # kpt-set: ${eks.nodegroup.name}
      desiredCapacity: 3 # kpt-set: ${eks.nodegroup.size}
