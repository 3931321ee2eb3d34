# Recorded by `kustcheck run --update`. Do not edit.
schema: 2
digest: 7a97ecd49db0af62
outcomes:
- engines: [kubectl@1.20.3]
  verdict: pass
  error: '[]interface {}{"settings"} is expected to be string'
- engines: [kubectl@1.21.2, kubectl@1.22.4, kubectl@1.23.6]
  verdict: pass
  error: |-
    updating name reference in 'rules/resourceNames' field of 'rbac.authorization.k8s.io_v1_Role|~X|reader': considering field 'rules/resourceNames' of object
    apiVersion: rbac.authorization.k8s.io/v1
    kind: Role
    metadata:
      name: reader
    rules:
    - resourceNames:
      - - settings
    : visit traversal on path: [resourceNames]: &yaml.RNode{fieldPath:[]string(nil), value:(*yaml.Node)(0x…), Match:[]string(nil)} is expected to be either a string or a map of string
- engines: [kustomize@v4.5.3, kubectl@1.24.3, kustomize@v4.5.7, kustomize@v5.0.1, kustomize@v5.0.3, kubectl@1.29.4, kustomize@v5.1.0, kustomize@v5.2.1, kustomize@v5.3.0]
  verdict: pass
  error: 'updating name reference in ''rules/resourceNames'' field of ''Role.v1.rbac.authorization.k8s.io/reader.[noNs]'': considering field ''rules/resourceNames'' of object Role.v1.rbac.authorization.k8s.io/reader.[noNs]: visit traversal on path: [resourceNames]: &yaml.RNode{fieldPath:[]string(nil), value:(*yaml.Node)(0x…), Match:[]string(nil)} is expected to be either a string or a map of string'
- engines: [kustomize@v5.4.0, kustomize@v5.4.2, kustomize@v5.4.3, kustomize@v5.5.0, kustomize@v5.6.0, kustomize@v5.7.0, kubectl@1.34.3, kustomize@v5.7.1, kustomize@v5.8.0, kustomize@v5.8.1, kustomize@v5.8.2, kustomize@v5.8.3, library, reference, flux@v1.41.0]
  verdict: pass
  error: 'updating name reference in ''rules/resourceNames'' field of ''Role.v1.rbac.authorization.k8s.io/reader.[noNs]'': considering field ''rules/resourceNames'' of object Role.v1.rbac.authorization.k8s.io/reader.[noNs]: visit traversal on path: [resourceNames]: &yaml.RNode{fieldPath:[]string(nil), value:(*yaml.Node)(0x…), ShouldKeep:false, Match:[]string(nil)} is expected to be either a string or a map of string'
- engines: [apply-setters@v0.2.0, argocd@v3.2.12]
  verdict: unsupported
  notRun: true
