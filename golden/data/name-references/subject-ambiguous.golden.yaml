# Recorded by `kustcheck run --update`. Do not edit.
schema: 2
digest: 57df2ca321f55710
outcomes:
- engines: [kubectl@1.20.3]
  verdict: unsupported
  error: 'rawResources failed to read Resources: Load from path left failed: ''left'' must be a file (got d=''<root>/left'')'
- engines: [kubectl@1.21.2, kubectl@1.22.4, kubectl@1.23.6, kustomize@v4.5.3, kubectl@1.24.3]
  verdict: fail
  output: |
    apiVersion: v1
    kind: ServiceAccount
    metadata:
      name: runner
      namespace: left
    ---
    apiVersion: v1
    kind: ServiceAccount
    metadata:
      name: runner
      namespace: right
    ---
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRoleBinding
    metadata:
      name: deploy
    subjects:
    - kind: ServiceAccount
      name: runner
      namespace: left
- engines: [kustomize@v4.5.7, kustomize@v5.0.1, kustomize@v5.0.3, kubectl@1.29.4, kustomize@v5.1.0, kustomize@v5.2.1, kustomize@v5.3.0, kustomize@v5.4.0, kustomize@v5.4.2, kustomize@v5.4.3, kustomize@v5.5.0, kustomize@v5.6.0, kustomize@v5.7.0, kubectl@1.34.3, kustomize@v5.7.1, kustomize@v5.8.0, kustomize@v5.8.1, kustomize@v5.8.2, kustomize@v5.8.3, library, reference, flux@v1.41.0]
  verdict: pass
  error: |-
    updating name reference in 'subjects' field of 'ClusterRoleBinding.v1.rbac.authorization.k8s.io/deploy.[noNs]': considering field 'subjects' of object ClusterRoleBinding.v1.rbac.authorization.k8s.io/deploy.[noNs]: found multiple possible referrals: ServiceAccount.v1.[noGrp]/runner.left, ServiceAccount.v1.[noGrp]/runner.right

    **** Too many possible referral targets to referrer:
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRoleBinding
    metadata:
      annotations:
        internal.config.kubernetes.io/previousKinds: ClusterRoleBinding
        internal.config.kubernetes.io/previousNames: deploy
        internal.config.kubernetes.io/previousNamespaces: _non_namespaceable_
      name: deploy
    subjects:
    - kind: ServiceAccount
      name: runner

    --- possible referral 0:
    apiVersion: v1
    kind: ServiceAccount
    metadata:
      annotations:
        internal.config.kubernetes.io/previousKinds: ServiceAccount
        internal.config.kubernetes.io/previousNames: runner
        internal.config.kubernetes.io/previousNamespaces: default
      name: runner
      namespace: left

    --- possible referral 1:
    apiVersion: v1
    kind: ServiceAccount
    metadata:
      annotations:
        internal.config.kubernetes.io/previousKinds: ServiceAccount
        internal.config.kubernetes.io/previousNames: runner
        internal.config.kubernetes.io/previousNamespaces: default
      name: runner
      namespace: right
- engines: [apply-setters@v0.2.0, argocd@v3.2.12]
  verdict: unsupported
  notRun: true
