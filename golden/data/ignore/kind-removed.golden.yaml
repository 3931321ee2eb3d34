# Recorded by `kustcheck run --update`. Do not edit.
schema: 2
digest: 965085885496ae12
outcomes:
- engines: [kubectl@1.20.3, kubectl@1.21.2, kubectl@1.22.4, kubectl@1.23.6, kustomize@v4.5.3, kubectl@1.24.3, kustomize@v4.5.7, kustomize@v5.0.1, kustomize@v5.0.3, kubectl@1.29.4, kustomize@v5.1.0, kustomize@v5.2.1, kustomize@v5.3.0, kustomize@v5.4.0, kustomize@v5.4.2, kustomize@v5.4.3, kustomize@v5.5.0, kustomize@v5.6.0, kustomize@v5.7.0, kubectl@1.34.3, kustomize@v5.7.1, kustomize@v5.8.0, kustomize@v5.8.1, kustomize@v5.8.2, kustomize@v5.8.3, library, apply-setters@v0.2.0, flux@v1.41.0]
  verdict: unsupported
  notRun: true
- engines: [reference]
  verdict: pass
  error: 'application.yaml:9: /kind removes the kind of Deployment.apps web; a rule can ignore fields, not resources'
- engines: [argocd@v3.2.12]
  verdict: pass
  error: Object 'Kind' is missing in '{"apiVersion":"apps/v1","metadata":{"name":"web"},"spec":{"replicas":1,"template":{"spec":{"containers":[{"image":"app:1","name":"app"}]}}}}'
