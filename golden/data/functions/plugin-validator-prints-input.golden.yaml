# Recorded by `kustcheck run --update`. Do not edit.
schema: 2
digest: 88c993cf038ca3cd
outcomes:
- engines: [kubectl@1.20.3]
  verdict: unsupported
  error: 'unknown flag: --enable_alpha_plugins'
  warnings: |-
    enable_alpha_plugins is DEPRECATED and will be removed in a future version. Use enable-alpha-plugins instead.
    enable_alpha_plugins is DEPRECATED and will be removed in a future version. Use enable-alpha-plugins instead.
    enable_alpha_plugins is DEPRECATED and will be removed in a future version. Use enable-alpha-plugins instead.
    enable_alpha_plugins is DEPRECATED and will be removed in a future version. Use enable-alpha-plugins instead.
    enable_alpha_plugins is DEPRECATED and will be removed in a future version. Use enable-alpha-plugins instead.
    enable_alpha_plugins is DEPRECATED and will be removed in a future version. Use enable-alpha-plugins instead.
    enable_alpha_plugins is DEPRECATED and will be removed in a future version. Use enable-alpha-plugins instead.
    enable_alpha_plugins is DEPRECATED and will be removed in a future version. Use enable-alpha-plugins instead.
    enable_alpha_plugins is DEPRECATED and will be removed in a future version. Use enable-alpha-plugins instead.
    enable_alpha_plugins is DEPRECATED and will be removed in a future version. Use enable-alpha-plugins instead.
- engines: [kubectl@1.21.2]
  verdict: fail
  error: |-
    validator shouldn't modify the resource map: nodes unequal:
     -- {"apiVersion":"v1","kind":"Service","metadata":{"annotations":{"config.kubernetes.io/prefixes":"dev-","config.kubernetes.io/previousKinds":"Service","config.kubernetes.io/previousNames":"web","config.kubernetes.io/previousNamespaces":"default"},"name":"dev-web"}}{nsfx:false,beh:unspecified},
     -- {"apiVersion":"v1","kind":"Service","metadata":{"annotations":{"config.kubernetes.io/prefixes":"dev-","config.kubernetes.io/previousKinds":"Service","config.kubernetes.io/previousNames":"web","config.kubernetes.io/previousNamespaces":"default"},"name":"dev-web"}}{nsfx:false,beh:unspecified}

    --
    &resource.Resource{node:(*yaml.RNode)(0x…), options:(*types.GenArgs)(0x…), refBy:[]resid.ResId(nil), refVarNames:[]string(nil)}
    ------
    &resource.Resource{node:(*yaml.RNode)(0x…), options:(*types.GenArgs)(0x…), refBy:[]resid.ResId(nil), refVarNames:[]string(nil)}
- engines: [kubectl@1.22.4]
  verdict: fail
  error: |-
    validator shouldn't modify the resource map: nodes unequal:
     -- {"apiVersion":"v1","kind":"Service","metadata":{"annotations":{"config.kubernetes.io/prefixes":"dev-","config.kubernetes.io/previousKinds":"Service","config.kubernetes.io/previousNames":"web","config.kubernetes.io/previousNamespaces":"default"},"name":"dev-web"}}{nsfx:false,beh:unspecified},
     -- {"apiVersion":"v1","kind":"Service","metadata":{"annotations":{"config.kubernetes.io/prefixes":"dev-","config.kubernetes.io/previousKinds":"Service","config.kubernetes.io/previousNames":"web","config.kubernetes.io/previousNamespaces":"default"},"name":"dev-web"}}{nsfx:false,beh:unspecified}

    --
    &resource.Resource{RNode:yaml.RNode{fieldPath:[]string(nil), value:(*yaml.Node)(0x…), Match:[]string(nil)}, options:(*types.GenArgs)(0x…), refBy:[]resid.ResId(nil), refVarNames:[]string(nil)}
    ------
    &resource.Resource{RNode:yaml.RNode{fieldPath:[]string(nil), value:(*yaml.Node)(0x…), Match:[]string(nil)}, options:(*types.GenArgs)(0x…), refBy:[]resid.ResId(nil), refVarNames:[]string(nil)}
- engines: [kubectl@1.23.6, kustomize@v4.5.3, kubectl@1.24.3, kustomize@v4.5.7, kustomize@v5.0.1, kustomize@v5.0.3, kubectl@1.29.4, kustomize@v5.1.0, kustomize@v5.2.1, kustomize@v5.3.0]
  verdict: fail
  error: |-
    validator shouldn't modify the resource map: nodes unequal:
     -- {"apiVersion":"v1","kind":"Service","metadata":{"annotations":{"internal.config.kubernetes.io/prefixes":"dev-","internal.config.kubernetes.io/previousKinds":"Service","internal.config.kubernetes.io/previousNames":"web","internal.config.kubernetes.io/previousNamespaces":"default"},"name":"dev-web"}},
     -- {"apiVersion":"v1","kind":"Service","metadata":{"annotations":{"internal.config.kubernetes.io/prefixes":"dev-","internal.config.kubernetes.io/previousKinds":"Service","internal.config.kubernetes.io/previousNames":"web","internal.config.kubernetes.io/previousNamespaces":"default"},"name":"dev-web"}}

    --
    &resource.Resource{RNode:yaml.RNode{fieldPath:[]string(nil), value:(*yaml.Node)(0x…), Match:[]string(nil)}, refVarNames:[]string(nil)}
    ------
    &resource.Resource{RNode:yaml.RNode{fieldPath:[]string(nil), value:(*yaml.Node)(0x…), Match:[]string(nil)}, refVarNames:[]string(nil)}
- engines: [kustomize@v5.4.0, kustomize@v5.4.2, kustomize@v5.4.3, kustomize@v5.5.0, kustomize@v5.6.0, kustomize@v5.7.0, kubectl@1.34.3, kustomize@v5.7.1, kustomize@v5.8.0, kustomize@v5.8.1, kustomize@v5.8.2, kustomize@v5.8.3, library, reference]
  verdict: fail
  error: |-
    validator shouldn't modify the resource map: nodes unequal:
     -- {"apiVersion":"v1","kind":"Service","metadata":{"annotations":{"internal.config.kubernetes.io/prefixes":"dev-","internal.config.kubernetes.io/previousKinds":"Service","internal.config.kubernetes.io/previousNames":"web","internal.config.kubernetes.io/previousNamespaces":"default"},"name":"dev-web"}},
     -- {"apiVersion":"v1","kind":"Service","metadata":{"annotations":{"internal.config.kubernetes.io/prefixes":"dev-","internal.config.kubernetes.io/previousKinds":"Service","internal.config.kubernetes.io/previousNames":"web","internal.config.kubernetes.io/previousNamespaces":"default"},"name":"dev-web"}}

    --
    &resource.Resource{RNode:yaml.RNode{fieldPath:[]string(nil), value:(*yaml.Node)(0x…), ShouldKeep:false, Match:[]string(nil)}, refVarNames:[]string(nil)}
    ------
    &resource.Resource{RNode:yaml.RNode{fieldPath:[]string(nil), value:(*yaml.Node)(0x…), ShouldKeep:false, Match:[]string(nil)}, refVarNames:[]string(nil)}
- engines: [apply-setters@v0.2.0, argocd@v3.2.12, flux@v1.41.0]
  verdict: unsupported
  notRun: true
