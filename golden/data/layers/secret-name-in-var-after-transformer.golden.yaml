# Recorded by `kustcheck run --update`. Do not edit.
schema: 2
digest: 93fdff97d11837a7
outcomes:
- engines: [kubectl@1.20.3]
  verdict: unsupported
  error: 'json: unknown field "transformers"'
- engines: [kubectl@1.21.2, kubectl@1.22.4, kubectl@1.23.6, kustomize@v4.5.3, kubectl@1.24.3, kustomize@v4.5.7]
  verdict: pass
  seal: bbba1b8d7c6bf78e
  output: &output1 |
    apiVersion: v1
    data:
      TOKEN: (masked 39aa4ba1d4436ea5)
    kind: Secret
    metadata:
      name: token-prod-2d52ftftc8
    type: Opaque
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: controller
    spec:
      containers:
      - args:
        - --token-secret=token-prod-2d52ftftc8
        image: example.com/controller:1.0
        name: controller
- engines: [kustomize@v5.0.1, kustomize@v5.0.3, kubectl@1.29.4, kustomize@v5.1.0, kustomize@v5.2.1, kustomize@v5.3.0, kustomize@v5.4.0, kustomize@v5.4.2, kustomize@v5.4.3, kustomize@v5.5.0, kustomize@v5.6.0, kustomize@v5.7.0, kubectl@1.34.3, kustomize@v5.7.1, kustomize@v5.8.0, kustomize@v5.8.1, kustomize@v5.8.2, kustomize@v5.8.3, library, reference, flux@v1.41.0]
  verdict: pass
  warnings: '# Warning: ''vars'' is deprecated. Please use ''replacements'' instead. [EXPERIMENTAL] Run ''kustomize edit fix'' to update your Kustomization automatically.'
  seal: bbba1b8d7c6bf78e
  output: *output1
- engines: [apply-setters@v0.2.0, argocd@v3.2.12]
  verdict: unsupported
  notRun: true
