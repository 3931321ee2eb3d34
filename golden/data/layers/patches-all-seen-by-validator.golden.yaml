# Recorded by `kustcheck run --update`. Do not edit.
schema: 2
digest: e3b225a62232b7ad
outcomes:
- engines: [kubectl@1.20.3]
  verdict: unsupported
  error: 'json: unknown field "validators"'
- engines: [kubectl@1.21.2]
  verdict: fail
  error: |-
    validator shouldn't modify the resource map: nodes unequal:
     -- {"apiVersion":"v1","kind":"Pod","metadata":{"annotations":{"config.kubernetes.io/previousKinds":"Pod","config.kubernetes.io/previousNames":"agent","config.kubernetes.io/previousNamespaces":"default"},"name":"agent"},"spec":{"containers":[{"image":"example.com/agent","name":"agent"}],"hostIPC":false,"hostNetwork":false,"hostPID":false}}{nsfx:false,beh:unspecified},
     -- {"apiVersion":"v1","kind":"Pod","metadata":{"annotations":{"config.kubernetes.io/previousKinds":"Pod","config.kubernetes.io/previousNames":"agent","config.kubernetes.io/previousNamespaces":"default"},"name":"agent"},"spec":{"containers":[{"image":"example.com/agent","name":"agent"}],"hostIPC":false,"hostNetwork":false,"hostPID":false}}{nsfx:false,beh:unspecified}

    --
    &resource.Resource{node:(*yaml.RNode)(0x…), options:(*types.GenArgs)(0x…), refBy:[]resid.ResId(nil), refVarNames:[]string(nil)}
    ------
    &resource.Resource{node:(*yaml.RNode)(0x…), options:(*types.GenArgs)(0x…), refBy:[]resid.ResId(nil), refVarNames:[]string(nil)}
- engines: [kubectl@1.22.4]
  verdict: fail
  error: |-
    validator shouldn't modify the resource map: nodes unequal:
     -- {"apiVersion":"v1","kind":"Pod","metadata":{"annotations":{"config.kubernetes.io/previousKinds":"Pod","config.kubernetes.io/previousNames":"agent","config.kubernetes.io/previousNamespaces":"default"},"name":"agent"},"spec":{"containers":[{"image":"example.com/agent","name":"agent"}],"hostIPC":false,"hostNetwork":false,"hostPID":false}}{nsfx:false,beh:unspecified},
     -- {"apiVersion":"v1","kind":"Pod","metadata":{"annotations":{"config.kubernetes.io/previousKinds":"Pod","config.kubernetes.io/previousNames":"agent","config.kubernetes.io/previousNamespaces":"default"},"name":"agent"},"spec":{"containers":[{"image":"example.com/agent","name":"agent"}],"hostIPC":false,"hostNetwork":false,"hostPID":false}}{nsfx:false,beh:unspecified}

    --
    &resource.Resource{RNode:yaml.RNode{fieldPath:[]string(nil), value:(*yaml.Node)(0x…), Match:[]string(nil)}, options:(*types.GenArgs)(0x…), refBy:[]resid.ResId(nil), refVarNames:[]string(nil)}
    ------
    &resource.Resource{RNode:yaml.RNode{fieldPath:[]string(nil), value:(*yaml.Node)(0x…), Match:[]string(nil)}, options:(*types.GenArgs)(0x…), refBy:[]resid.ResId(nil), refVarNames:[]string(nil)}
- engines: [kubectl@1.23.6]
  verdict: fail
  error: |-
    validator shouldn't modify the resource map: nodes unequal:
     -- {"apiVersion":"v1","kind":"Pod","metadata":{"annotations":{"internal.config.kubernetes.io/previousKinds":"Pod","internal.config.kubernetes.io/previousNames":"agent","internal.config.kubernetes.io/previousNamespaces":"default"},"name":"agent"},"spec":{"containers":[{"image":"example.com/agent","name":"agent"}],"hostIPC":false,"hostNetwork":false,"hostPID":false}},
     -- {"apiVersion":"v1","kind":"Pod","metadata":{"annotations":{"internal.config.kubernetes.io/previousKinds":"Pod","internal.config.kubernetes.io/previousNames":"agent","internal.config.kubernetes.io/previousNamespaces":"default"},"name":"agent"},"spec":{"containers":[{"image":"example.com/agent","name":"agent"}],"hostIPC":false,"hostNetwork":false,"hostPID":false}}

    --
    &resource.Resource{RNode:yaml.RNode{fieldPath:[]string(nil), value:(*yaml.Node)(0x…), Match:[]string(nil)}, refVarNames:[]string(nil)}
    ------
    &resource.Resource{RNode:yaml.RNode{fieldPath:[]string(nil), value:(*yaml.Node)(0x…), Match:[]string(nil)}, refVarNames:[]string(nil)}
- engines: [kustomize@v4.5.3, kubectl@1.24.3, kustomize@v4.5.7]
  verdict: pass
  output: &output1 |
    apiVersion: v1
    kind: Pod
    metadata:
      name: agent
    spec:
      containers:
      - image: example.com/agent
        name: agent
      hostIPC: false
      hostNetwork: false
      hostPID: false
- engines: [kustomize@v5.0.1, kustomize@v5.0.3, kubectl@1.29.4, kustomize@v5.1.0, kustomize@v5.2.1, kustomize@v5.3.0, kustomize@v5.4.0, kustomize@v5.4.2, kustomize@v5.4.3, kustomize@v5.5.0, kustomize@v5.6.0, kustomize@v5.7.0, kubectl@1.34.3, kustomize@v5.7.1, kustomize@v5.8.0, kustomize@v5.8.1, kustomize@v5.8.2, kustomize@v5.8.3, library, reference, flux@v1.41.0]
  verdict: pass
  warnings: |-
    # Warning: 'patchesJson6902' is deprecated. Please use 'patches' instead. Run 'kustomize edit fix' to update your Kustomization automatically.
    # Warning: 'patchesStrategicMerge' is deprecated. Please use 'patches' instead. Run 'kustomize edit fix' to update your Kustomization automatically.
  output: *output1
- engines: [apply-setters@v0.2.0, argocd@v3.2.12]
  verdict: unsupported
  notRun: true
