# Recorded by `kustcheck run --update`. Do not edit.
schema: 2
digest: c84bc2a36325f12e
outcomes:
- engines: [kubectl@1.20.3, kubectl@1.21.2, kubectl@1.22.4, kubectl@1.23.6, kubectl@1.24.3, kubectl@1.29.4, kubectl@1.34.3, library, reference, apply-setters@v0.2.0, argocd@v3.2.12, flux@v1.41.0]
  verdict: unsupported
  notRun: true
- engines: [kustomize@v4.5.3, kustomize@v4.5.7]
  verdict: pass
  warnings: "    - web\n    name: web\n  - args:\n  commonLabels -> labels\n  containers:\n  hostname: unset\n  name: web\n  patchesJson6902 -> patches\n  vars -> replacements\n...\n...apiVersion: v1\nFixed fields:\nWarning: 'Fixed' kustomization now produces different output when running `kustomize build`:\nkind: Pod\nmetadata:\nspec:"
  output: &output1 |
    -- kustomization.yaml --
    apiVersion: kustomize.config.k8s.io/v1beta1
    kind: Kustomization
    resources:
    - web.yaml
    replacements:
    - source:
        kind: Pod
        name: web
        version: v1
      targets:
      - fieldPaths:
        - spec.containers.0.args.0
        select:
          kind: Pod
          name: web
          version: v1
    -- web.yaml --
    apiVersion: v1
    kind: Pod
    metadata:
      name: web
    spec:
      hostname: unset
      containers:
      - name: web
        args:
        - POD_PLACEHOLDER
- engines: [kustomize@v5.0.1, kustomize@v5.0.3, kustomize@v5.1.0, kustomize@v5.2.1, kustomize@v5.3.0, kustomize@v5.4.0, kustomize@v5.4.2, kustomize@v5.4.3, kustomize@v5.5.0, kustomize@v5.6.0, kustomize@v5.7.0, kustomize@v5.7.1, kustomize@v5.8.0, kustomize@v5.8.1, kustomize@v5.8.2, kustomize@v5.8.3]
  verdict: pass
  warnings: "    - web\n    name: web\n  - args:\n  commonLabels -> labels\n  containers:\n  hostname: unset\n  name: web\n  patchesJson6902 -> patches\n  patchesStrategicMerge -> patches\n  vars -> replacements\n# Warning: 'vars' is deprecated. Please use 'replacements' instead. [EXPERIMENTAL] Run 'kustomize edit fix' to update your Kustomization automatically.\n...\n...apiVersion: v1\nFixed fields:\nWarning: 'Fixed' kustomization now produces different output when running `kustomize build`:\nkind: Pod\nmetadata:\nspec:"
  output: *output1
