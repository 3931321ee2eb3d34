# Recorded by `kustcheck run --update`. Do not edit.
schema: 2
digest: 8d3b79ab714ee473
outcomes:
- engines: [kubectl@1.20.3]
  verdict: unsupported
  error: 'rawResources failed to read Resources: Load from path ../apps/cart failed: ''../apps/cart'' must be a file (got d=''<root>/apps/cart'')'
- engines: [kubectl@1.21.2]
  verdict: unsupported
  error: 'accumulating resources: accumulation err=''accumulating resources from ''../apps/cart'': ''<root>/apps/cart'' must resolve to a file'': recursed accumulation of path ''<root>/apps/cart'': accumulating components: accumulateDirectory: "couldn''t make target for path ''<root>/components/ingress'': json: unknown field \"replacements\""'
- engines: [kubectl@1.22.4, kubectl@1.23.6]
  verdict: fail
  error: 'accumulating resources: accumulation err=''accumulating resources from ''../apps/cart'': ''<root>/apps/cart'' must resolve to a file'': recursed accumulation of path ''<root>/apps/cart'': accumulating components: accumulateDirectory: "recursed accumulation of path ''<root>/components/ingress'': nothing selected by ~G_~V_ConfigMap|~X|site:data.HOST"'
- engines: [kustomize@v4.5.3, kubectl@1.24.3, kustomize@v4.5.7, kustomize@v5.0.1, kustomize@v5.0.3, kubectl@1.29.4]
  verdict: fail
  error: 'accumulating resources: accumulation err=''accumulating resources from ''../apps/cart'': ''<root>/apps/cart'' must resolve to a file'': recursed accumulation of path ''<root>/apps/cart'': accumulating components: accumulateDirectory: "recursed accumulation of path ''<root>/components/ingress'': nothing selected by ConfigMap.[noVer].[noGrp]/site.[noNs]:data.HOST"'
- engines: [kustomize@v5.1.0, kustomize@v5.2.1, kustomize@v5.3.0, kustomize@v5.4.0, kustomize@v5.4.2, kustomize@v5.4.3, kustomize@v5.5.0, kustomize@v5.6.0, kustomize@v5.7.0, kubectl@1.34.3, kustomize@v5.7.1, kustomize@v5.8.0, kustomize@v5.8.1, kustomize@v5.8.2, kustomize@v5.8.3, library, reference, flux@v1.41.0]
  verdict: pass
  output: |
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata:
      name: web
      namespace: cart
    spec:
      rules:
      - host: cart.example.com
    ---
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata:
      name: web
      namespace: search
    spec:
      rules:
      - host: search.example.com
- engines: [apply-setters@v0.2.0, argocd@v3.2.12]
  verdict: unsupported
  notRun: true
