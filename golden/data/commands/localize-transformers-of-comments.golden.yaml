# Recorded by `kustcheck run --update`. Do not edit.
schema: 2
digest: ace033c6c5f4d8ae
outcomes:
- engines: [kubectl@1.20.3, kubectl@1.21.2, kubectl@1.22.4, kubectl@1.23.6, kubectl@1.24.3, kubectl@1.29.4, kubectl@1.34.3, library, reference, apply-setters@v0.2.0, argocd@v3.2.12, flux@v1.41.0]
  verdict: unsupported
  notRun: true
- engines: [kustomize@v4.5.3, kustomize@v4.5.7]
  verdict: unsupported
  error: |-
    unknown command "localize" for "kustomize"
    Run 'kustomize --help' for usage.
- engines: [kustomize@v5.0.1, kustomize@v5.0.3, kustomize@v5.1.0, kustomize@v5.2.1, kustomize@v5.3.0, kustomize@v5.4.0, kustomize@v5.4.2]
  verdict: pass
  warnings: 'SUCCESS: localized "app" to directory <root>/out'
  output: &output1 |
    -- out/kustomization.yaml --
    apiVersion: kustomize.config.k8s.io/v1beta1
    kind: Kustomization
    transformers:
    - transformers.yaml
    -- out/transformers.yaml --
- engines: [kustomize@v5.4.3, kustomize@v5.5.0, kustomize@v5.6.0, kustomize@v5.7.0, kustomize@v5.7.1, kustomize@v5.8.0, kustomize@v5.8.1, kustomize@v5.8.2, kustomize@v5.8.3]
  verdict: pass
  warnings: |-
    SUCCESS: localized "app" to directory <root>/out
    VERIFICATION SUCCESS: `kustomize build` for app and <root>/out are the same after localization.
  output: *output1
