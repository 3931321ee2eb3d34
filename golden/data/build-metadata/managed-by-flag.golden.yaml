# Recorded by `kustcheck run --update`. Do not edit.
schema: 2
digest: 4fe20ab3f57b97a7
outcomes:
- engines: [kubectl@1.20.3]
  verdict: unsupported
  error: 'unknown flag: --enable_managedby_label'
  warnings: |-
    enable_managedby_label is DEPRECATED and will be removed in a future version. Use enable-managedby-label instead.
    enable_managedby_label is DEPRECATED and will be removed in a future version. Use enable-managedby-label instead.
    enable_managedby_label is DEPRECATED and will be removed in a future version. Use enable-managedby-label instead.
    enable_managedby_label is DEPRECATED and will be removed in a future version. Use enable-managedby-label instead.
    enable_managedby_label is DEPRECATED and will be removed in a future version. Use enable-managedby-label instead.
    enable_managedby_label is DEPRECATED and will be removed in a future version. Use enable-managedby-label instead.
    enable_managedby_label is DEPRECATED and will be removed in a future version. Use enable-managedby-label instead.
    enable_managedby_label is DEPRECATED and will be removed in a future version. Use enable-managedby-label instead.
    enable_managedby_label is DEPRECATED and will be removed in a future version. Use enable-managedby-label instead.
    enable_managedby_label is DEPRECATED and will be removed in a future version. Use enable-managedby-label instead.
- engines: [kubectl@1.21.2, kubectl@1.22.4, kubectl@1.23.6]
  verdict: pass
  output: &output1 |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      labels:
        app.kubernetes.io/managed-by: kustomize-unknown
      name: settings
- engines: [kustomize@v4.5.3]
  verdict: pass
  warnings: Flag --enable-managedby-label has been deprecated, The flag `enable-managedby-label` has been deprecated. Use the `managedByLabel` option in the `buildMetadata` field instead.
  output: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      labels:
        app.kubernetes.io/managed-by: kustomize-v4.5.3
      name: settings
- engines: [kubectl@1.24.3]
  verdict: pass
  warnings: Flag --enable-managedby-label has been deprecated, The flag `enable-managedby-label` has been deprecated. Use the `managedByLabel` option in the `buildMetadata` field instead.
  output: *output1
- engines: [kustomize@v4.5.7]
  verdict: pass
  warnings: Flag --enable-managedby-label has been deprecated, The flag `enable-managedby-label` has been deprecated. Use the `managedByLabel` option in the `buildMetadata` field instead.
  output: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      labels:
        app.kubernetes.io/managed-by: kustomize-v4.5.7
      name: settings
- engines: [kustomize@v5.0.1]
  verdict: pass
  warnings: Flag --enable-managedby-label has been deprecated, The flag `enable-managedby-label` has been deprecated. Use the `managedByLabel` option in the `buildMetadata` field instead.
  output: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      labels:
        app.kubernetes.io/managed-by: kustomize-v5.0.1
      name: settings
- engines: [kustomize@v5.0.3]
  verdict: pass
  warnings: Flag --enable-managedby-label has been deprecated, The flag `enable-managedby-label` has been deprecated. Use the `managedByLabel` option in the `buildMetadata` field instead.
  output: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      labels:
        app.kubernetes.io/managed-by: kustomize-v5.0.3
      name: settings
- engines: [kubectl@1.29.4]
  verdict: pass
  warnings: Flag --enable-managedby-label has been deprecated, The flag `enable-managedby-label` has been deprecated. Use the `managedByLabel` option in the `buildMetadata` field instead.
  output: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      labels:
        app.kubernetes.io/managed-by: kustomize-(devel)
      name: settings
- engines: [kustomize@v5.1.0]
  verdict: pass
  warnings: Flag --enable-managedby-label has been deprecated, The flag `enable-managedby-label` has been deprecated. Use the `managedByLabel` option in the `buildMetadata` field instead.
  output: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      labels:
        app.kubernetes.io/managed-by: kustomize-v5.1.0
      name: settings
- engines: [kustomize@v5.2.1]
  verdict: pass
  warnings: Flag --enable-managedby-label has been deprecated, The flag `enable-managedby-label` has been deprecated. Use the `managedByLabel` option in the `buildMetadata` field instead.
  output: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      labels:
        app.kubernetes.io/managed-by: kustomize-v5.2.1
      name: settings
- engines: [kustomize@v5.3.0]
  verdict: pass
  warnings: Flag --enable-managedby-label has been deprecated, The flag `enable-managedby-label` has been deprecated. Use the `managedByLabel` option in the `buildMetadata` field instead.
  output: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      labels:
        app.kubernetes.io/managed-by: kustomize-v5.3.0
      name: settings
- engines: [kustomize@v5.4.0]
  verdict: pass
  warnings: Flag --enable-managedby-label has been deprecated, The flag `enable-managedby-label` has been deprecated. Use the `managedByLabel` option in the `buildMetadata` field instead.
  output: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      labels:
        app.kubernetes.io/managed-by: kustomize-v5.4.0
      name: settings
- engines: [kustomize@v5.4.2]
  verdict: pass
  warnings: Flag --enable-managedby-label has been deprecated, The flag `enable-managedby-label` has been deprecated. Use the `managedByLabel` option in the `buildMetadata` field instead.
  output: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      labels:
        app.kubernetes.io/managed-by: kustomize-v5.4.2
      name: settings
- engines: [kustomize@v5.4.3]
  verdict: pass
  warnings: Flag --enable-managedby-label has been deprecated, The flag `enable-managedby-label` has been deprecated. Use the `managedByLabel` option in the `buildMetadata` field instead.
  output: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      labels:
        app.kubernetes.io/managed-by: kustomize-v5.4.3
      name: settings
- engines: [kustomize@v5.5.0]
  verdict: pass
  warnings: Flag --enable-managedby-label has been deprecated, The flag `enable-managedby-label` has been deprecated. Use the `managedByLabel` option in the `buildMetadata` field instead.
  output: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      labels:
        app.kubernetes.io/managed-by: kustomize-v5.5.0
      name: settings
- engines: [kustomize@v5.6.0]
  verdict: pass
  warnings: Flag --enable-managedby-label has been deprecated, The flag `enable-managedby-label` has been deprecated. Use the `managedByLabel` option in the `buildMetadata` field instead.
  output: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      labels:
        app.kubernetes.io/managed-by: kustomize-v5.6.0
      name: settings
- engines: [kustomize@v5.7.0]
  verdict: pass
  warnings: Flag --enable-managedby-label has been deprecated, The flag `enable-managedby-label` has been deprecated. Use the `managedByLabel` option in the `buildMetadata` field instead.
  output: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      labels:
        app.kubernetes.io/managed-by: kustomize-v5.7.0
      name: settings
- engines: [kubectl@1.34.3, kustomize@v5.7.1]
  verdict: pass
  warnings: Flag --enable-managedby-label has been deprecated, The flag `enable-managedby-label` has been deprecated. Use the `managedByLabel` option in the `buildMetadata` field instead.
  output: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      labels:
        app.kubernetes.io/managed-by: kustomize-v5.7.1
      name: settings
- engines: [kustomize@v5.8.0]
  verdict: pass
  warnings: Flag --enable-managedby-label has been deprecated, The flag `enable-managedby-label` has been deprecated. Use the `managedByLabel` option in the `buildMetadata` field instead.
  output: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      labels:
        app.kubernetes.io/managed-by: kustomize-v5.8.0
      name: settings
- engines: [kustomize@v5.8.1]
  verdict: pass
  warnings: Flag --enable-managedby-label has been deprecated, The flag `enable-managedby-label` has been deprecated. Use the `managedByLabel` option in the `buildMetadata` field instead.
  output: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      labels:
        app.kubernetes.io/managed-by: kustomize-v5.8.1
      name: settings
- engines: [kustomize@v5.8.2]
  verdict: pass
  warnings: Flag --enable-managedby-label has been deprecated, The flag `enable-managedby-label` has been deprecated. Use the `managedByLabel` option in the `buildMetadata` field instead.
  output: &output2 |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      labels:
        app.kubernetes.io/managed-by: kustomize-v5.8.2
      name: settings
- engines: [kustomize@v5.8.3]
  verdict: pass
  warnings: Flag --enable-managedby-label has been deprecated, The flag `enable-managedby-label` has been deprecated. Use the `managedByLabel` option in the `buildMetadata` field instead.
  output: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      labels:
        app.kubernetes.io/managed-by: kustomize-v5.8.3
      name: settings
- engines: [library, reference]
  verdict: pass
  output: *output2
- engines: [apply-setters@v0.2.0, argocd@v3.2.12, flux@v1.41.0]
  verdict: unsupported
  notRun: true
