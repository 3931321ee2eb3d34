# Recorded by `kustcheck run --update`. Do not edit.
schema: 2
digest: 02e1d747e031bea3
outcomes:
- engines: [kubectl@1.20.3]
  verdict: unsupported
  error: 'json: unknown field "components"'
- engines: [kubectl@1.21.2]
  verdict: fail
  error: 'accumulating resources: accumulation err=''accumulating resources from ''../../envs/prod'': ''<root>/envs/prod'' must resolve to a file'': recursed accumulation of path ''<root>/envs/prod'': accumulating resources: accumulation err=''accumulating resources from ''../../base'': ''<root>/base'' must resolve to a file'': recursed accumulation of path ''<root>/base'': accumulating components: accumulateDirectory: "recursed accumulation of path ''<root>/components/json-logs'': merging from generator &{0x… {  map[] map[]} {{ logging merge {[FORMAT=json] [] [] } <nil>}}}: id resid.ResId{Gvk:resid.Gvk{Group:\"\", Version:\"v1\", Kind:\"ConfigMap\"}, Name:\"logging\", Namespace:\"\"} does not exist; cannot merge or replace"'
- engines: [kubectl@1.22.4, kubectl@1.23.6]
  verdict: fail
  error: 'accumulating resources: accumulation err=''accumulating resources from ''../../envs/prod'': ''<root>/envs/prod'' must resolve to a file'': recursed accumulation of path ''<root>/envs/prod'': accumulating resources: accumulation err=''accumulating resources from ''../../base'': ''<root>/base'' must resolve to a file'': recursed accumulation of path ''<root>/base'': accumulating components: accumulateDirectory: "recursed accumulation of path ''<root>/components/json-logs'': merging from generator &{0x… {  map[] map[]} {{ logging merge {[FORMAT=json] [] [] } <nil>}}}: id resid.ResId{Gvk:resid.Gvk{Group:\"\", Version:\"v1\", Kind:\"ConfigMap\", isClusterScoped:false}, Name:\"logging\", Namespace:\"\"} does not exist; cannot merge or replace"'
- engines: [kustomize@v4.5.3, kubectl@1.24.3, kustomize@v4.5.7, kustomize@v5.0.1, kustomize@v5.0.3, kubectl@1.29.4]
  verdict: fail
  error: 'accumulating resources: accumulation err=''accumulating resources from ''../../envs/prod'': ''<root>/envs/prod'' must resolve to a file'': recursed accumulation of path ''<root>/envs/prod'': accumulating resources: accumulation err=''accumulating resources from ''../../base'': ''<root>/base'' must resolve to a file'': recursed accumulation of path ''<root>/base'': accumulating components: accumulateDirectory: "recursed accumulation of path ''<root>/components/json-logs'': merging from generator &{0x… <nil>}: id resid.ResId{Gvk:resid.Gvk{Group:\"\", Version:\"v1\", Kind:\"ConfigMap\", isClusterScoped:false}, Name:\"logging\", Namespace:\"\"} does not exist; cannot merge or replace"'
- engines: [kustomize@v5.1.0, kustomize@v5.2.1, kustomize@v5.3.0, kustomize@v5.4.0, kustomize@v5.4.2, kustomize@v5.4.3, kustomize@v5.5.0, kustomize@v5.6.0, kustomize@v5.7.0, kubectl@1.34.3, kustomize@v5.7.1, kustomize@v5.8.0, kustomize@v5.8.1, kustomize@v5.8.2, kustomize@v5.8.3, library, reference, flux@v1.41.0]
  verdict: pass
  output: |
    apiVersion: v1
    data:
      FORMAT: json
      LEVEL: warn
    kind: ConfigMap
    metadata:
      name: logging-dhfd9227b5
- engines: [apply-setters@v0.2.0, argocd@v3.2.12]
  verdict: unsupported
  notRun: true
