# Recorded by `kustcheck run --update`. Do not edit.
schema: 2
digest: 21a315525d7d504c
outcomes:
- engines: [kubectl@1.20.3]
  verdict: unsupported
  error: 'rawResources failed to read Resources: Load from path left failed: ''left'' must be a file (got d=''<root>/left'')'
- engines: [kubectl@1.21.2, kubectl@1.22.4]
  verdict: pass
  error: 'merging from generator &{0x… {  map[] map[]} {{ settings merge {[size=large] [] [] } <nil>}}}: found multiple objects [{"apiVersion":"v1","kind":"ConfigMap","metadata":{"annotations":{"config.kubernetes.io/prefixes":"left-","config.kubernetes.io/previousKinds":"ConfigMap","config.kubernetes.io/previousNames":"settings","config.kubernetes.io/previousNamespaces":"default"},"name":"left-settings"}}{nsfx:true,beh:unspecified} {"apiVersion":"v1","kind":"ConfigMap","metadata":{"annotations":{"config.kubernetes.io/prefixes":"right-","config.kubernetes.io/previousKinds":"ConfigMap","config.kubernetes.io/previousNames":"settings","config.kubernetes.io/previousNamespaces":"default"},"name":"right-settings"}}{nsfx:true,beh:unspecified}] that could accept merge of ~G_v1_ConfigMap|~X|settings'
- engines: [kubectl@1.23.6]
  verdict: pass
  error: 'merging from generator &{0x… {  map[] map[]} {{ settings merge {[size=large] [] [] } <nil>}}}: found multiple objects [{"apiVersion":"v1","kind":"ConfigMap","metadata":{"annotations":{"internal.config.kubernetes.io/generatorBehavior":"unspecified","internal.config.kubernetes.io/needsHashSuffix":"enabled","internal.config.kubernetes.io/prefixes":"left-","internal.config.kubernetes.io/previousKinds":"ConfigMap","internal.config.kubernetes.io/previousNames":"settings","internal.config.kubernetes.io/previousNamespaces":"default"},"name":"left-settings"}} {"apiVersion":"v1","kind":"ConfigMap","metadata":{"annotations":{"internal.config.kubernetes.io/generatorBehavior":"unspecified","internal.config.kubernetes.io/needsHashSuffix":"enabled","internal.config.kubernetes.io/prefixes":"right-","internal.config.kubernetes.io/previousKinds":"ConfigMap","internal.config.kubernetes.io/previousNames":"settings","internal.config.kubernetes.io/previousNamespaces":"default"},"name":"right-settings"}}] that could accept merge of ~G_v1_ConfigMap|~X|settings'
- engines: [kustomize@v4.5.3, kubectl@1.24.3, kustomize@v4.5.7, kustomize@v5.0.1, kustomize@v5.0.3, kubectl@1.29.4, kustomize@v5.1.0, kustomize@v5.2.1, kustomize@v5.3.0, kustomize@v5.4.0, kustomize@v5.4.2, kustomize@v5.4.3, kustomize@v5.5.0, kustomize@v5.6.0, kustomize@v5.7.0, kubectl@1.34.3, kustomize@v5.7.1, kustomize@v5.8.0, kustomize@v5.8.1, kustomize@v5.8.2, kustomize@v5.8.3, library, reference, flux@v1.41.0]
  verdict: pass
  error: 'merging from generator &{0x… <nil>}: found multiple objects [{"apiVersion":"v1","kind":"ConfigMap","metadata":{"annotations":{"internal.config.kubernetes.io/generatorBehavior":"unspecified","internal.config.kubernetes.io/needsHashSuffix":"enabled","internal.config.kubernetes.io/prefixes":"left-","internal.config.kubernetes.io/previousKinds":"ConfigMap","internal.config.kubernetes.io/previousNames":"settings","internal.config.kubernetes.io/previousNamespaces":"default"},"name":"left-settings"}} {"apiVersion":"v1","kind":"ConfigMap","metadata":{"annotations":{"internal.config.kubernetes.io/generatorBehavior":"unspecified","internal.config.kubernetes.io/needsHashSuffix":"enabled","internal.config.kubernetes.io/prefixes":"right-","internal.config.kubernetes.io/previousKinds":"ConfigMap","internal.config.kubernetes.io/previousNames":"settings","internal.config.kubernetes.io/previousNamespaces":"default"},"name":"right-settings"}}] that could accept merge of ConfigMap.v1.[noGrp]/settings.[noNs]'
- engines: [apply-setters@v0.2.0, argocd@v3.2.12]
  verdict: unsupported
  notRun: true
