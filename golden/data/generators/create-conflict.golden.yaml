# Recorded by `kustcheck run --update`. Do not edit.
schema: 2
digest: 82a4cc73ee7b99aa
outcomes:
- engines: [kubectl@1.20.3]
  verdict: pass
  error: id resid.ResId{gvKind:gvk.Gvk{Group:"", Version:"v1", Kind:"ConfigMap"}, name:"settings", prefix:"", suffix:"", namespace:""} exists; must merge or replace
- engines: [kubectl@1.21.2]
  verdict: pass
  error: 'merging from generator &{0x… {  map[] map[]} {{ settings create {[color=blue] [] [] } <nil>}}}: id resid.ResId{Gvk:resid.Gvk{Group:"", Version:"v1", Kind:"ConfigMap"}, Name:"settings", Namespace:""} exists; behavior must be merge or replace'
- engines: [kubectl@1.22.4, kubectl@1.23.6]
  verdict: pass
  error: 'merging from generator &{0x… {  map[] map[]} {{ settings create {[color=blue] [] [] } <nil>}}}: id resid.ResId{Gvk:resid.Gvk{Group:"", Version:"v1", Kind:"ConfigMap", isClusterScoped:false}, Name:"settings", Namespace:""} exists; behavior must be merge or replace'
- engines: [kustomize@v4.5.3, kubectl@1.24.3, kustomize@v4.5.7, kustomize@v5.0.1, kustomize@v5.0.3, kubectl@1.29.4, kustomize@v5.1.0, kustomize@v5.2.1, kustomize@v5.3.0, kustomize@v5.4.0, kustomize@v5.4.2, kustomize@v5.4.3, kustomize@v5.5.0, kustomize@v5.6.0, kustomize@v5.7.0, kubectl@1.34.3, kustomize@v5.7.1]
  verdict: pass
  error: 'merging from generator &{0x… <nil>}: id resid.ResId{Gvk:resid.Gvk{Group:"", Version:"v1", Kind:"ConfigMap", isClusterScoped:false}, Name:"settings", Namespace:""} exists; behavior must be merge or replace'
- engines: [kustomize@v5.8.0, kustomize@v5.8.1, kustomize@v5.8.2, kustomize@v5.8.3, library, reference, flux@v1.41.0]
  verdict: pass
  error: 'merging from generator &{0x… <nil>}: id resid.ResId{Gvk:resid.Gvk{Group:"", Version:"v1", Kind:"ConfigMap", isClusterScoped:false}, Name:"settings", Namespace:""} exists; can not use behavior: ''create'', behavior must be merge or replace'
- engines: [apply-setters@v0.2.0, argocd@v3.2.12]
  verdict: unsupported
  notRun: true
