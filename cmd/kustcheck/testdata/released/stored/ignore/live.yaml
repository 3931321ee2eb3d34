apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  namespace: team
  annotations: {built: tuesday}
  managedFields:
  - {manager: scaler, operation: Update, fieldsType: FieldsV1, fieldsV1: {"f:spec": {"f:replicas": {}}}}
spec:
  replicas: 3
  template:
    spec:
      containers:
      - name: web
        image: web:1.0
        envFrom:
        - configMapRef: {name: settings}
        - secretRef: {name: login}
      - {name: proxy, image: "proxy:1"}
status: {readyReplicas: 3}
