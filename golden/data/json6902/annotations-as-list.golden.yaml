# Recorded by `kustcheck run --update`. Do not edit.
schema: 2
digest: 70811a7370f45586
outcomes:
- engines: [kubectl@1.20.3]
  verdict: pass
  error: 'json: cannot unmarshal array into Go struct field ObjectMeta.metadata.annotations of type map[string]string'
- engines: [kubectl@1.21.2, kubectl@1.22.4, kubectl@1.23.6, kustomize@v4.5.3, kubectl@1.24.3, kustomize@v4.5.7]
  verdict: pass
  output: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: settings-6ct58987ht
- engines: [kustomize@v5.0.1, kustomize@v5.0.3, kubectl@1.29.4, kustomize@v5.1.0, kustomize@v5.2.1, kustomize@v5.3.0, kustomize@v5.4.0, kustomize@v5.4.2, kustomize@v5.4.3, kustomize@v5.5.0, kustomize@v5.6.0, kustomize@v5.7.0, kubectl@1.34.3, kustomize@v5.7.1, kustomize@v5.8.0, kustomize@v5.8.1, kustomize@v5.8.2, kustomize@v5.8.3, library]
  verdict: crash
  error: 'panic: runtime error: index out of range [1] with length 1 (in yaml.visitFieldsWhileTrue)'
- engines: [reference]
  verdict: pass
  error: |-
    patch.yaml:4: [0].value[0]: kustomize panics here: runtime error: index out of range [1] with length 1, in yaml.visitFieldsWhileTrue
    together with kustomization.yaml:2: configMapGenerator[0]
    together with kustomization.yaml:4: patchesJson6902[0]
  warnings: '# Warning: ''patchesJson6902'' is deprecated. Please use ''patches'' instead. Run ''kustomize edit fix'' to update your Kustomization automatically.'
- engines: [apply-setters@v0.2.0, argocd@v3.2.12]
  verdict: unsupported
  notRun: true
- engines: [flux@v1.41.0]
  verdict: pass
  error: 'recovered from kustomize build panic: runtime error: index out of range [1] with length 1'
  warnings: '# Warning: ''patchesJson6902'' is deprecated. Please use ''patches'' instead. Run ''kustomize edit fix'' to update your Kustomization automatically.'
