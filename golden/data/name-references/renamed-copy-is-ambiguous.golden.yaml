# Recorded by `kustcheck run --update`. Do not edit.
schema: 2
digest: 58c83f3aceba99b4
outcomes:
- engines: [kubectl@1.20.3]
  verdict: unsupported
  error: 'rawResources failed to read Resources: Load from path left failed: ''left'' must be a file (got d=''<root>/left'')'
- engines: [kubectl@1.21.2, kubectl@1.22.4, kubectl@1.23.6]
  verdict: pass
  error: |-
    updating name reference in 'spec/containers/envFrom/configMapRef/name' field of '~G_v1_Pod|~X|web': considering field 'spec/containers/envFrom/configMapRef/name' of object
    apiVersion: v1
    kind: Pod
    metadata:
      name: web
    spec:
      containers:
      - name: main
        envFrom:
        - configMapRef:
            name: settings
    : visit traversal on path: [envFrom configMapRef name]: visit traversal on path: [configMapRef name]:  found multiple possible referrals: ~G_v1_ConfigMap|~X|left, ~G_v1_ConfigMap|~X|right
- engines: [kustomize@v4.5.3, kubectl@1.24.3]
  verdict: pass
  error: 'updating name reference in ''spec/containers/envFrom/configMapRef/name'' field of ''Pod.v1.[noGrp]/web.[noNs]'': considering field ''spec/containers/envFrom/configMapRef/name'' of object Pod.v1.[noGrp]/web.[noNs]: visit traversal on path: [envFrom configMapRef name]: visit traversal on path: [configMapRef name]:  found multiple possible referrals: ConfigMap.v1.[noGrp]/left.[noNs], ConfigMap.v1.[noGrp]/right.[noNs]'
- engines: [kustomize@v4.5.7, kustomize@v5.0.1, kustomize@v5.0.3, kubectl@1.29.4, kustomize@v5.1.0, kustomize@v5.2.1, kustomize@v5.3.0, kustomize@v5.4.0, kustomize@v5.4.2, kustomize@v5.4.3, kustomize@v5.5.0, kustomize@v5.6.0, kustomize@v5.7.0, kubectl@1.34.3, kustomize@v5.7.1, kustomize@v5.8.0, kustomize@v5.8.1, kustomize@v5.8.2, kustomize@v5.8.3, library, reference, flux@v1.41.0]
  verdict: pass
  error: |-
    updating name reference in 'spec/containers/envFrom/configMapRef/name' field of 'Pod.v1.[noGrp]/web.[noNs]': considering field 'spec/containers/envFrom/configMapRef/name' of object Pod.v1.[noGrp]/web.[noNs]: visit traversal on path: [envFrom configMapRef name]: visit traversal on path: [configMapRef name]: found multiple possible referrals: ConfigMap.v1.[noGrp]/left.[noNs], ConfigMap.v1.[noGrp]/right.[noNs]

    **** Too many possible referral targets to referrer:
    apiVersion: v1
    kind: Pod
    metadata:
      name: web
    spec:
      containers:
      - envFrom:
        - configMapRef:
            name: settings
        name: main

    --- possible referral 0:
    apiVersion: v1
    kind: ConfigMap
    metadata:
      annotations:
        internal.config.kubernetes.io/previousKinds: ConfigMap
        internal.config.kubernetes.io/previousNames: settings
        internal.config.kubernetes.io/previousNamespaces: default
      name: left

    --- possible referral 1:
    apiVersion: v1
    kind: ConfigMap
    metadata:
      annotations:
        internal.config.kubernetes.io/previousKinds: ConfigMap
        internal.config.kubernetes.io/previousNames: settings
        internal.config.kubernetes.io/previousNamespaces: default
      name: right
- engines: [apply-setters@v0.2.0, argocd@v3.2.12]
  verdict: unsupported
  notRun: true
