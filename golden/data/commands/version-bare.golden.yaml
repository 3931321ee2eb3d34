# Recorded by `kustcheck run --update`. Do not edit.
schema: 2
digest: 631425743f192b74
outcomes:
- engines: [kubectl@1.20.3, kubectl@1.21.2, kubectl@1.22.4, kubectl@1.23.6, kubectl@1.24.3, kubectl@1.29.4, kubectl@1.34.3, library, reference, apply-setters@v0.2.0, argocd@v3.2.12, flux@v1.41.0]
  verdict: unsupported
  notRun: true
- engines: [kustomize@v4.5.3]
  verdict: fail
  warnings: '{Version:v4.5.3 GitCommit:$Format:%H$ BuildDate:1970-01-01T00:00:00Z GoOs:linux GoArch:amd64}'
- engines: [kustomize@v4.5.7]
  verdict: fail
  warnings: '{Version:v4.5.7 GitCommit:$Format:%H$ BuildDate:1970-01-01T00:00:00Z GoOs:linux GoArch:amd64}'
- engines: [kustomize@v5.0.1]
  verdict: pass
  warnings: v5.0.1
- engines: [kustomize@v5.0.3]
  verdict: pass
  warnings: v5.0.3
- engines: [kustomize@v5.1.0]
  verdict: pass
  warnings: v5.1.0
- engines: [kustomize@v5.2.1]
  verdict: pass
  warnings: v5.2.1
- engines: [kustomize@v5.3.0]
  verdict: pass
  warnings: v5.3.0
- engines: [kustomize@v5.4.0]
  verdict: pass
  warnings: v5.4.0
- engines: [kustomize@v5.4.2]
  verdict: pass
  warnings: v5.4.2
- engines: [kustomize@v5.4.3]
  verdict: pass
  warnings: v5.4.3
- engines: [kustomize@v5.5.0]
  verdict: pass
  warnings: v5.5.0
- engines: [kustomize@v5.6.0]
  verdict: pass
  warnings: v5.6.0
- engines: [kustomize@v5.7.0]
  verdict: pass
  warnings: v5.7.0
- engines: [kustomize@v5.7.1]
  verdict: pass
  warnings: v5.7.1
- engines: [kustomize@v5.8.0]
  verdict: pass
  warnings: v5.8.0
- engines: [kustomize@v5.8.1]
  verdict: pass
  warnings: v5.8.1
- engines: [kustomize@v5.8.2]
  verdict: pass
  warnings: v5.8.2
- engines: [kustomize@v5.8.3]
  verdict: pass
  warnings: v5.8.3
