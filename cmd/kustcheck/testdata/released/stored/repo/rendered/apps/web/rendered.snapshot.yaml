# Written by `kustcheck snapshot --update`. Do not edit or apply.
apiVersion: apps/v1
kind: Deployment
metadata:
  annotations:
    built: monday
  name: web
  namespace: team
spec:
  replicas: 1
  template:
    spec:
      containers:
      - envFrom:
        - configMapRef:
            name: settings
        - secretRef:
            name: login
        image: web:1.0
        name: web
