# Recorded by `kustcheck run --update`. Do not edit.
schema: 2
digest: 236450e07aa7f473
outcomes:
- engines: [kubectl@1.20.3]
  verdict: fail
  output: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: second-th65d8m25k
- engines: [kubectl@1.21.2, kubectl@1.22.4, kubectl@1.23.6, kustomize@v4.5.3, kubectl@1.24.3, kustomize@v4.5.7]
  verdict: fail
  output: &output1 |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: second-6ct58987ht
- engines: [kustomize@v5.0.1, kustomize@v5.0.3, kubectl@1.29.4, kustomize@v5.1.0, kustomize@v5.2.1, kustomize@v5.3.0, kustomize@v5.4.0, kustomize@v5.4.2, kustomize@v5.4.3, kustomize@v5.5.0, kustomize@v5.6.0, kustomize@v5.7.0, kubectl@1.34.3, kustomize@v5.7.1, kustomize@v5.8.0, kustomize@v5.8.1]
  verdict: fail
  warnings: '# Warning: ''bases'' is deprecated. Please use ''resources'' instead. Run ''kustomize edit fix'' to update your Kustomization automatically.'
  output: *output1
- engines: [kustomize@v5.8.2, kustomize@v5.8.3, library, reference]
  verdict: pass
  error: 'accumulating resources: accumulation err=''accumulating resources from ''../first - ../../second'': ''<root>/second'' must resolve to a file'': path "../first - ../../second" is ambiguous: resolves to "../second" after normalization, which is likely not the intended target; check for YAML indentation errors in your kustomization file'
  warnings: '# Warning: ''bases'' is deprecated. Please use ''resources'' instead. Run ''kustomize edit fix'' to update your Kustomization automatically.'
- engines: [apply-setters@v0.2.0, argocd@v3.2.12]
  verdict: unsupported
  notRun: true
- engines: [flux@v1.41.0]
  verdict: fail
  warnings: '# Warning: ''bases'' is deprecated. Please use ''resources'' instead. Run ''kustomize edit fix'' to update your Kustomization automatically.'
  output: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      annotations:
        config.kubernetes.io/origin: |
          configuredIn: ../second/kustomization.yaml
          configuredBy:
            apiVersion: builtin
            kind: ConfigMapGenerator
      name: second-6ct58987ht
