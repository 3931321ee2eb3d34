engines:
  from: kustomize@v4.5.7
  to: kustomize@v5.8.2
  snapshot: reference
include: [apps, "{charts,plugins}"]
exclude: ["**/legacy"]
build:
- loadRestrictor: rootOnly
  helm: false
  plugins: false
- paths: [apps/flags]
  loadRestrictor: none
  reorder: none
  env: {REGION: north}
- paths: [charts/*]
  helm: true
  helmMajor: 3
  helmKubeVersion: "1.31"
  helmAPIVersions: [example.com/v1]
- paths: [plugins]
  plugins: true
  env: {REGION: south}
ignore:
- kind: ConfigMap
  jsonPointers: [/metadata/creationTimestamp]
  reason: the API server sets it
- group: apps
  kind: Deployment
  name: web
  namespace: team
  jsonPaths: [$.spec.replicas]
  jqPathExpressions: [.metadata.annotations.built]
  managedFieldsManagers: [scaler]
snapshots: rendered
