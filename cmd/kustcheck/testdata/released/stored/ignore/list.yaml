- group: apps
  kind: "{Deployment,StatefulSet}"
  name: web
  namespace: team
  jsonPaths: ['$.spec.template.spec.containers[?(@.name == proxy)]']
  jsonPointers: [/metadata/managedFields, /status]
  jqPathExpressions: [.metadata.annotations.built]
  managedFieldsManagers: [scaler]
  reason: the cluster sets them
