apiVersion: v1
kind: ConfigMap
metadata:
  name: argocd-cm
data:
  resource.customizations.ignoreDifferences.all: |
    jsonPaths: ['$.spec.template.spec.containers[?(@.name == proxy)]']
    jsonPointers: [/metadata/managedFields]
    jqPathExpressions: [.metadata.annotations.built]
    managedFieldsManagers: [scaler]
