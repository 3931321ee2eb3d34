# Recorded by `kustcheck run --update`. Do not edit.
schema: 2
digest: bbb4ba47dc22701a
outcomes:
- engines: [kubectl@1.20.3]
  verdict: unsupported
  error: 'rawResources failed to read Resources: Load from path sites/blog failed: ''sites/blog'' must be a file (got d=''<root>/sites/blog'')'
- engines: [kubectl@1.21.2, kubectl@1.22.4, kubectl@1.23.6, kustomize@v4.5.3, kubectl@1.24.3, kustomize@v4.5.7, kustomize@v5.0.1, kustomize@v5.0.3, kubectl@1.29.4, kustomize@v5.1.0, kustomize@v5.2.1, kustomize@v5.3.0, kustomize@v5.4.0, kustomize@v5.4.2, kustomize@v5.4.3, kustomize@v5.5.0, kustomize@v5.6.0, kustomize@v5.7.0, kubectl@1.34.3, kustomize@v5.7.1, kustomize@v5.8.0, kustomize@v5.8.1, kustomize@v5.8.2, kustomize@v5.8.3, library, reference]
  verdict: pass
  seal: 489bc7f11335d3d1
  output: |
    apiVersion: v1
    data:
      tls.crt: (masked 94ab7a10b2f532a4)
    kind: Secret
    metadata:
      name: site-tls-d465tm6bd8
      namespace: shop
    type: Opaque
    ---
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata:
      name: site
      namespace: blog
    spec:
      defaultBackend:
        service:
          name: web
          port:
            number: 80
      tls:
      - secretName: site-tls
    ---
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata:
      name: site
      namespace: shop
    spec:
      defaultBackend:
        service:
          name: web
          port:
            number: 80
      tls:
      - secretName: site-tls-d465tm6bd8
- engines: [apply-setters@v0.2.0, argocd@v3.2.12]
  verdict: unsupported
  notRun: true
- engines: [flux@v1.41.0]
  verdict: pass
  seal: 1e9e5698933f5ebd
  output: |
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata:
      name: site
      namespace: blog
    spec:
      defaultBackend:
        service:
          name: web
          port:
            number: 80
      tls:
      - secretName: site-tls
    ---
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata:
      name: site
      namespace: shop
    spec:
      defaultBackend:
        service:
          name: web
          port:
            number: 80
      tls:
      - secretName: site-tls-d465tm6bd8
    ---
    apiVersion: v1
    data:
      tls.crt: (masked 94ab7a10b2f532a4)
    kind: Secret
    metadata:
      name: site-tls-d465tm6bd8
      namespace: shop
    type: Opaque
