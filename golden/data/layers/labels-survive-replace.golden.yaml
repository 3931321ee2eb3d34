# Recorded by `kustcheck run --update`. Do not edit.
schema: 2
digest: 88368a97ef72f573
outcomes:
- engines: [kubectl@1.20.3]
  verdict: unsupported
  error: 'rawResources failed to read Resources: Load from path ../../envs/prod failed: ''../../envs/prod'' must be a file (got d=''<root>/envs/prod'')'
- engines: [kubectl@1.21.2, kubectl@1.22.4, kubectl@1.23.6, kustomize@v4.5.3, kubectl@1.24.3, kustomize@v4.5.7, kustomize@v5.0.1, kustomize@v5.0.3, kubectl@1.29.4, kustomize@v5.1.0, kustomize@v5.2.1]
  verdict: pass
  seal: 02a4de2fbce4f7b9
  output: &output1 |
    apiVersion: v1
    data:
      token: (masked 1644b5b7a72eff9a)
    kind: Secret
    metadata:
      labels:
        app: mailer
        env: prod
      name: smtp-59m969g7b7
    type: Opaque
- engines: [kustomize@v5.3.0, kustomize@v5.4.0, kustomize@v5.4.2, kustomize@v5.4.3, kustomize@v5.5.0, kustomize@v5.6.0, kustomize@v5.7.0, kubectl@1.34.3, kustomize@v5.7.1, kustomize@v5.8.0, kustomize@v5.8.1, kustomize@v5.8.2, kustomize@v5.8.3, library, reference, flux@v1.41.0]
  verdict: pass
  warnings: '# Warning: ''commonLabels'' is deprecated. Please use ''labels'' instead. Run ''kustomize edit fix'' to update your Kustomization automatically.'
  seal: 02a4de2fbce4f7b9
  output: *output1
- engines: [apply-setters@v0.2.0, argocd@v3.2.12]
  verdict: unsupported
  notRun: true
