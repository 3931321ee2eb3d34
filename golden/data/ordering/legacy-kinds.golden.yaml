# Recorded by `kustcheck run --update`. Do not edit.
schema: 2
digest: 5185cd8fa3bab6de
outcomes:
- engines: [kubectl@1.20.3, kubectl@1.21.2, kubectl@1.22.4, kubectl@1.23.6, kustomize@v4.5.3, kubectl@1.24.3, kustomize@v4.5.7, kustomize@v5.0.1, kustomize@v5.0.3, kubectl@1.29.4, kustomize@v5.1.0, kustomize@v5.2.1, kustomize@v5.3.0, kustomize@v5.4.0, kustomize@v5.4.2, kustomize@v5.4.3, kustomize@v5.5.0, kustomize@v5.6.0, kustomize@v5.7.0, kubectl@1.34.3, kustomize@v5.7.1, kustomize@v5.8.0, kustomize@v5.8.1, kustomize@v5.8.2, kustomize@v5.8.3, library, reference]
  verdict: pass
  output: |
    apiVersion: v1
    kind: Namespace
    metadata:
      name: demo
    ---
    apiVersion: storage.k8s.io/v1
    kind: StorageClass
    metadata:
      name: demo
    ---
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      name: widgets.example.com
    ---
    apiVersion: v1
    kind: ServiceAccount
    metadata:
      name: demo
    ---
    apiVersion: rbac.authorization.k8s.io/v1
    kind: Role
    metadata:
      name: demo
    ---
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: demo
    ---
    apiVersion: rbac.authorization.k8s.io/v1
    kind: RoleBinding
    metadata:
      name: demo
    ---
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRoleBinding
    metadata:
      name: demo
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: demo
    ---
    apiVersion: v1
    kind: Secret
    metadata:
      name: demo
    ---
    apiVersion: v1
    kind: Service
    metadata:
      name: demo
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: demo
    ---
    apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: demo
    ---
    apiVersion: batch/v1
    kind: CronJob
    metadata:
      name: demo
    ---
    apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata:
      name: demo
    ---
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: demo
- engines: [apply-setters@v0.2.0, argocd@v3.2.12]
  verdict: unsupported
  notRun: true
- engines: [flux@v1.41.0]
  verdict: fail
  output: |
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: demo
    ---
    apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata:
      name: demo
    ---
    apiVersion: batch/v1
    kind: CronJob
    metadata:
      name: demo
    ---
    apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: demo
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: demo
    ---
    apiVersion: v1
    kind: Service
    metadata:
      name: demo
    ---
    apiVersion: v1
    kind: Secret
    metadata:
      name: demo
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: demo
    ---
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRoleBinding
    metadata:
      name: demo
    ---
    apiVersion: rbac.authorization.k8s.io/v1
    kind: RoleBinding
    metadata:
      name: demo
    ---
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: demo
    ---
    apiVersion: rbac.authorization.k8s.io/v1
    kind: Role
    metadata:
      name: demo
    ---
    apiVersion: v1
    kind: ServiceAccount
    metadata:
      name: demo
    ---
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      name: widgets.example.com
    ---
    apiVersion: storage.k8s.io/v1
    kind: StorageClass
    metadata:
      name: demo
    ---
    apiVersion: v1
    kind: Namespace
    metadata:
      name: demo
