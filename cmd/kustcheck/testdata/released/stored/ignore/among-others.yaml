apiVersion: v1
kind: ConfigMap
metadata:
  name: other
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: web}
spec:
  ignoreDifferences:
  - group: apps
    kind: "{Deployment,StatefulSet}"
    name: web
    namespace: team
    jsonPaths: ['$.spec.template.spec.containers[?(@.name == proxy)]']
    jsonPointers: [/metadata/managedFields, /status]
    jqPathExpressions: [.metadata.annotations.built]
    managedFieldsManagers: [scaler]
