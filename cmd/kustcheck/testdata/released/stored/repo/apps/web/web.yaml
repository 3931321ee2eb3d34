apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  annotations: {built: monday}
spec:
  replicas: 1
  template:
    spec:
      containers:
      - name: web
        image: web:1.0
        envFrom:
        - configMapRef: {name: settings}
        - secretRef: {name: login}
