# Recorded by `kustcheck run --update`. Do not edit.
schema: 2
digest: a4a557c43fce5bcc
outcomes:
- engines: [kubectl@1.20.3]
  verdict: unsupported
  error: 'json: unknown field "components"'
- engines: [kubectl@1.21.2]
  verdict: pass
  error: 'accumulating components: accumulateDirectory: "recursed accumulation of path ''<root>/components/low-sampling'': merging from generator &{0x… {  map[] map[]} {{ tracing merge {[SAMPLER=ratio] [] [] } <nil>}}}: id resid.ResId{Gvk:resid.Gvk{Group:\"\", Version:\"v1\", Kind:\"ConfigMap\"}, Name:\"tracing\", Namespace:\"\"} does not exist; cannot merge or replace"'
- engines: [kubectl@1.22.4, kubectl@1.23.6]
  verdict: pass
  error: 'accumulating components: accumulateDirectory: "recursed accumulation of path ''<root>/components/low-sampling'': merging from generator &{0x… {  map[] map[]} {{ tracing merge {[SAMPLER=ratio] [] [] } <nil>}}}: id resid.ResId{Gvk:resid.Gvk{Group:\"\", Version:\"v1\", Kind:\"ConfigMap\", isClusterScoped:false}, Name:\"tracing\", Namespace:\"\"} does not exist; cannot merge or replace"'
- engines: [kustomize@v4.5.3, kubectl@1.24.3, kustomize@v4.5.7, kustomize@v5.0.1, kustomize@v5.0.3, kubectl@1.29.4, kustomize@v5.1.0, kustomize@v5.2.1, kustomize@v5.3.0, kustomize@v5.4.0, kustomize@v5.4.2, kustomize@v5.4.3, kustomize@v5.5.0, kustomize@v5.6.0, kustomize@v5.7.0, kubectl@1.34.3, kustomize@v5.7.1, kustomize@v5.8.0, kustomize@v5.8.1, kustomize@v5.8.2, kustomize@v5.8.3, library, reference]
  verdict: pass
  error: 'accumulating components: accumulateDirectory: "recursed accumulation of path ''<root>/components/low-sampling'': merging from generator &{0x… <nil>}: id resid.ResId{Gvk:resid.Gvk{Group:\"\", Version:\"v1\", Kind:\"ConfigMap\", isClusterScoped:false}, Name:\"tracing\", Namespace:\"\"} does not exist; cannot merge or replace"'
- engines: [apply-setters@v0.2.0, argocd@v3.2.12]
  verdict: unsupported
  notRun: true
- engines: [flux@v1.41.0]
  verdict: pass
  error: 'accumulating components: accumulateDirectory: "recursed accumulation of path ''<root>/components/low-sampling'': merging from generator &{0x… 0x…}: id resid.ResId{Gvk:resid.Gvk{Group:\"\", Version:\"v1\", Kind:\"ConfigMap\", isClusterScoped:false}, Name:\"tracing\", Namespace:\"\"} does not exist; cannot merge or replace"'
