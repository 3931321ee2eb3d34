apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: web
  namespace: flux-system
spec:
  interval: 1h
  prune: true
  sourceRef: {kind: GitRepository, name: flux-system}
  path: ./apps/web
  targetNamespace: prod
  components: [../../components/spread]
  postBuild:
    substitute: {STAGE: prod}
