# Recorded by `kustcheck run --update`. Do not edit.
schema: 2
digest: 448de7a3c8d9dd23
outcomes:
- engines: [kubectl@1.20.3]
  verdict: unsupported
  error: 'json: unknown field "components"'
- engines: [kubectl@1.21.2]
  verdict: unsupported
  error: 'accumulating components: accumulateDirectory: "couldn''t make target for path ''<root>/components/cluster-size'': json: unknown field \"replacements\""'
- engines: [kubectl@1.22.4, kubectl@1.23.6]
  verdict: fail
  output: |
    apiVersion: v1
    data:
      CLUSTER_SIZE: 3
    kind: ConfigMap
    metadata:
      name: store
    ---
    apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: store
    spec:
      replicas: 5
- engines: [kustomize@v4.5.3, kubectl@1.24.3, kustomize@v4.5.7, kustomize@v5.0.1, kustomize@v5.0.3, kubectl@1.29.4, kustomize@v5.1.0, kustomize@v5.2.1, kustomize@v5.3.0, kustomize@v5.4.0, kustomize@v5.4.2, kustomize@v5.4.3, kustomize@v5.5.0, kustomize@v5.6.0, kustomize@v5.7.0, kubectl@1.34.3, kustomize@v5.7.1, kustomize@v5.8.0, kustomize@v5.8.1, kustomize@v5.8.2, kustomize@v5.8.3, library, reference]
  verdict: pass
  output: |
    apiVersion: v1
    data:
      CLUSTER_SIZE: "3"
    kind: ConfigMap
    metadata:
      name: store
    ---
    apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: store
    spec:
      replicas: 5
- engines: [apply-setters@v0.2.0, argocd@v3.2.12]
  verdict: unsupported
  notRun: true
- engines: [flux@v1.41.0]
  verdict: pass
  output: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: store
    spec:
      replicas: 5
    ---
    apiVersion: v1
    data:
      CLUSTER_SIZE: "3"
    kind: ConfigMap
    metadata:
      name: store
