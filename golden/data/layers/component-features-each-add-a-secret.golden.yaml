# Recorded by `kustcheck run --update`. Do not edit.
schema: 2
digest: 0cfa1e6371810ddb
outcomes:
- engines: [kubectl@1.20.3]
  verdict: unsupported
  error: 'json: unknown field "components"'
- engines: [kubectl@1.21.2, kubectl@1.22.4, kubectl@1.23.6, kustomize@v4.5.3, kubectl@1.24.3, kustomize@v4.5.7, kustomize@v5.0.1, kustomize@v5.0.3, kubectl@1.29.4, kustomize@v5.1.0, kustomize@v5.2.1, kustomize@v5.3.0, kustomize@v5.4.0, kustomize@v5.4.2, kustomize@v5.4.3, kustomize@v5.5.0, kustomize@v5.6.0, kustomize@v5.7.0, kubectl@1.34.3, kustomize@v5.7.1, kustomize@v5.8.0, kustomize@v5.8.1, kustomize@v5.8.2, kustomize@v5.8.3, library, reference]
  verdict: pass
  seal: 34a6e59a02d7e35d
  output: |
    apiVersion: v1
    data:
      CATALOG: enabled
      MAIL: enabled
      PAYMENTS: enabled
    kind: ConfigMap
    metadata:
      name: features-67bd59c2cd
    ---
    apiVersion: v1
    data:
      PSP_KEY: (masked 6cd802b6d4c15343)
    kind: Secret
    metadata:
      name: psp-kgc6m4cd7c
    type: Opaque
    ---
    apiVersion: v1
    data:
      SMTP_PASSWORD: (masked 3e1678f1c427ce76)
    kind: Secret
    metadata:
      name: smtp-kk227hc92h
    type: Opaque
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: shop
    spec:
      selector:
        matchLabels:
          app: shop
      template:
        metadata:
          labels:
            app: shop
        spec:
          containers:
          - envFrom:
            - configMapRef:
                name: features-67bd59c2cd
            - secretRef:
                name: smtp-kk227hc92h
            - secretRef:
                name: psp-kgc6m4cd7c
            image: example.com/shop:1.0
            name: shop
- engines: [apply-setters@v0.2.0, argocd@v3.2.12]
  verdict: unsupported
  notRun: true
- engines: [flux@v1.41.0]
  verdict: pass
  seal: bce559e56cf889cb
  output: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: shop
    spec:
      selector:
        matchLabels:
          app: shop
      template:
        metadata:
          labels:
            app: shop
        spec:
          containers:
          - envFrom:
            - configMapRef:
                name: features-67bd59c2cd
            - secretRef:
                name: smtp-kk227hc92h
            - secretRef:
                name: psp-kgc6m4cd7c
            image: example.com/shop:1.0
            name: shop
    ---
    apiVersion: v1
    data:
      CATALOG: enabled
      MAIL: enabled
      PAYMENTS: enabled
    kind: ConfigMap
    metadata:
      name: features-67bd59c2cd
    ---
    apiVersion: v1
    data:
      SMTP_PASSWORD: (masked 3e1678f1c427ce76)
    kind: Secret
    metadata:
      name: smtp-kk227hc92h
    type: Opaque
    ---
    apiVersion: v1
    data:
      PSP_KEY: (masked 6cd802b6d4c15343)
    kind: Secret
    metadata:
      name: psp-kgc6m4cd7c
    type: Opaque
