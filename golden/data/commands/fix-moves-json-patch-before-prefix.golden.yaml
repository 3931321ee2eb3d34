# Recorded by `kustcheck run --update`. Do not edit.
schema: 2
digest: c15ab974e995e6f5
outcomes:
- engines: [kubectl@1.20.3, kubectl@1.21.2, kubectl@1.22.4, kubectl@1.23.6, kubectl@1.24.3, kubectl@1.29.4, kubectl@1.34.3, library, reference, apply-setters@v0.2.0, argocd@v3.2.12, flux@v1.41.0]
  verdict: unsupported
  notRun: true
- engines: [kustomize@v4.5.3, kustomize@v4.5.7]
  verdict: pass
  warnings: "  commonLabels -> labels\n  name: dev-settings\n  patchesJson6902 -> patches\n...\n...apiVersion: v1\nFixed fields:\nTo convert vars -> replacements, run the command `kustomize edit fix --vars`\nWARNING: Converting vars to replacements will potentially overwrite many resource files\nWarning: 'Fixed' kustomization now produces different output when running `kustomize build`:\nWe recommend doing this in a clean git repository where the change is easy to undo.\nand the resulting files may not produce the same output when `kustomize build` is run.\nkind: ConfigMap\nmetadata:"
  output: &output1 |
    -- kustomization.yaml --
    apiVersion: kustomize.config.k8s.io/v1beta1
    kind: Kustomization
    namePrefix: dev-
    resources:
    - resources.yaml
    patches:
    - path: patch.yaml
      target:
        kind: ConfigMap
        name: dev-settings
        version: v1
- engines: [kustomize@v5.0.1, kustomize@v5.0.3, kustomize@v5.1.0, kustomize@v5.2.1, kustomize@v5.3.0, kustomize@v5.4.0, kustomize@v5.4.2, kustomize@v5.4.3, kustomize@v5.5.0, kustomize@v5.6.0, kustomize@v5.7.0, kustomize@v5.7.1, kustomize@v5.8.0, kustomize@v5.8.1, kustomize@v5.8.2, kustomize@v5.8.3]
  verdict: pass
  warnings: "  commonLabels -> labels\n  name: dev-settings\n  patchesJson6902 -> patches\n  patchesStrategicMerge -> patches\n# Warning: 'patchesJson6902' is deprecated. Please use 'patches' instead. Run 'kustomize edit fix' to update your Kustomization automatically.\n...\n...apiVersion: v1\nFixed fields:\nTo convert vars -> replacements, run the command `kustomize edit fix --vars`\nWARNING: Converting vars to replacements will potentially overwrite many resource files\nWarning: 'Fixed' kustomization now produces different output when running `kustomize build`:\nWe recommend doing this in a clean git repository where the change is easy to undo.\nand the resulting files may not produce the same output when `kustomize build` is run.\nkind: ConfigMap\nmetadata:"
  output: *output1
