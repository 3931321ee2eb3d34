# Recorded by `kustcheck run --update`. Do not edit.
schema: 2
digest: 262bab2af2917809
outcomes:
- engines: [kubectl@1.20.3, kubectl@1.21.2, kubectl@1.22.4, kubectl@1.23.6, kubectl@1.24.3, kubectl@1.29.4, kubectl@1.34.3, library, reference, apply-setters@v0.2.0, argocd@v3.2.12, flux@v1.41.0]
  verdict: unsupported
  notRun: true
- engines: [kustomize@v4.5.3, kustomize@v4.5.7, kustomize@v5.0.1, kustomize@v5.0.3, kustomize@v5.1.0, kustomize@v5.2.1]
  verdict: pass
  output: &output1 |
    -- kustomization.yaml --
    apiVersion: kustomize.config.k8s.io/v1beta1
    kind: Kustomization
    resources:
    - web.yaml
    namePrefix: prod-
    nameSuffix: "2"
    images:
    - name: proxy
      newTag: v5
    - name: web
      newName: example.com/web
      newTag: v2
    replicas:
    - count: 3
      name: web
    commonLabels:
      env: prod
    commonAnnotations:
      owner: platform
    namespace: shop
    components:
    - paused
    -- out.yaml --
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
        owner: platform
      labels:
        env: prod
      name: prod-web2
      namespace: shop
    spec:
      paused: true
      replicas: 3
      selector:
        matchLabels:
          env: prod
      template:
        metadata:
          annotations:
            owner: platform
          labels:
            env: prod
        spec:
          containers:
          - image: example.com/web:v2
            name: web
          - image: proxy:v5
            name: proxy
- engines: [kustomize@v5.3.0, kustomize@v5.4.0, kustomize@v5.4.2, kustomize@v5.4.3, kustomize@v5.5.0, kustomize@v5.6.0, kustomize@v5.7.0, kustomize@v5.7.1, kustomize@v5.8.0, kustomize@v5.8.1, kustomize@v5.8.2, kustomize@v5.8.3]
  verdict: pass
  warnings: '# Warning: ''commonLabels'' is deprecated. Please use ''labels'' instead. Run ''kustomize edit fix'' to update your Kustomization automatically.'
  output: *output1
