# Recorded by `kustcheck run --update`. Do not edit.
schema: 2
digest: 59cf4dfb7e872618
outcomes:
- engines: [kubectl@1.20.3]
  verdict: unsupported
  error: 'json: unknown field "validators"'
- engines: [kubectl@1.21.2]
  verdict: unsupported
  error: 'accumulating resources: accumulation err=''accumulating resources from ''../site'': ''<root>/site'' must resolve to a file'': couldn''t make target for path ''<root>/site'': json: unknown field "replacements"'
- engines: [kubectl@1.22.4]
  verdict: fail
  error: |-
    validator shouldn't modify the resource map: nodes unequal:
     -- {"apiVersion":"networking.k8s.io/v1","kind":"Ingress","metadata":{"name":"site"},"spec":{"rules":[{"host":"shop.example.com"}]}}{nsfx:false,beh:unspecified},
     -- {"apiVersion":"networking.k8s.io/v1","kind":"Ingress","metadata":{"name":"site"},"spec":{"rules":[{"host":"shop.example.com"}]}}{nsfx:false,beh:unspecified}

    --
    &resource.Resource{RNode:yaml.RNode{fieldPath:[]string(nil), value:(*yaml.Node)(0x…), Match:[]string(nil)}, options:(*types.GenArgs)(0x…), refBy:[]resid.ResId(nil), refVarNames:[]string(nil)}
    ------
    &resource.Resource{RNode:yaml.RNode{fieldPath:[]string(nil), value:(*yaml.Node)(0x…), Match:[]string(nil)}, options:(*types.GenArgs)(0x…), refBy:[]resid.ResId(nil), refVarNames:[]string(nil)}
- engines: [kubectl@1.23.6]
  verdict: fail
  error: |-
    validator shouldn't modify the resource map: nodes unequal:
     -- {"apiVersion":"networking.k8s.io/v1","kind":"Ingress","metadata":{"name":"site"},"spec":{"rules":[{"host":"shop.example.com"}]}},
     -- {"apiVersion":"networking.k8s.io/v1","kind":"Ingress","metadata":{"name":"site"},"spec":{"rules":[{"host":"shop.example.com"}]}}

    --
    &resource.Resource{RNode:yaml.RNode{fieldPath:[]string(nil), value:(*yaml.Node)(0x…), Match:[]string(nil)}, refVarNames:[]string(nil)}
    ------
    &resource.Resource{RNode:yaml.RNode{fieldPath:[]string(nil), value:(*yaml.Node)(0x…), Match:[]string(nil)}, refVarNames:[]string(nil)}
- engines: [kustomize@v4.5.3, kubectl@1.24.3, kustomize@v4.5.7]
  verdict: pass
  output: &output1 |
    apiVersion: v1
    data:
      host: shop.example.com
    kind: ConfigMap
    metadata:
      name: parameters
    ---
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata:
      name: site
    spec:
      rules:
      - host: shop.example.com
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: smoke-test
    spec:
      containers:
      - args:
        - --host=shop.example.com
        image: example.com/check
        name: check
- engines: [kustomize@v5.0.1, kustomize@v5.0.3, kubectl@1.29.4, kustomize@v5.1.0, kustomize@v5.2.1, kustomize@v5.3.0, kustomize@v5.4.0, kustomize@v5.4.2, kustomize@v5.4.3, kustomize@v5.5.0, kustomize@v5.6.0, kustomize@v5.7.0, kubectl@1.34.3, kustomize@v5.7.1, kustomize@v5.8.0, kustomize@v5.8.1, kustomize@v5.8.2, kustomize@v5.8.3, library, reference]
  verdict: pass
  warnings: '# Warning: ''vars'' is deprecated. Please use ''replacements'' instead. [EXPERIMENTAL] Run ''kustomize edit fix'' to update your Kustomization automatically.'
  output: *output1
- engines: [apply-setters@v0.2.0, argocd@v3.2.12]
  verdict: unsupported
  notRun: true
- engines: [flux@v1.41.0]
  verdict: pass
  warnings: '# Warning: ''vars'' is deprecated. Please use ''replacements'' instead. [EXPERIMENTAL] Run ''kustomize edit fix'' to update your Kustomization automatically.'
  output: |
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata:
      name: site
    spec:
      rules:
      - host: shop.example.com
    ---
    apiVersion: v1
    data:
      host: shop.example.com
    kind: ConfigMap
    metadata:
      name: parameters
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: smoke-test
    spec:
      containers:
      - args:
        - --host=shop.example.com
        image: example.com/check
        name: check
