# Written by `kustcheck snapshot --update`. Do not edit or apply.
apiVersion: v1
data:
  coded: (masked 01bc2aa9da192e78)
  decoded: (masked ad190c30059f5612)
  url: word=(masked 39889a5b71b64437)
kind: ConfigMap
metadata:
  name: settings
---
apiVersion: v1
data:
  PHRASE: (masked 4d09b8ba2bf414a2)
  tls.key: (masked 48a854eae2a6d9f7)
  user: (masked 22eaff006501d21a)
kind: Secret
metadata:
  name: login-hmcfmg522b
type: Opaque
---
apiVersion: v1
data:
  coded: (masked f988cc1cb3fca304)
kind: Secret
metadata:
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: (masked 5d886e29ab49eb1f)
  name: plain
stringData:
  word: (masked 61065a4cfe7a3c6f)
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  replicas: 1
  template:
    spec:
      containers:
      - envFrom:
        - configMapRef:
            name: settings
        - secretRef:
            name: login-hmcfmg522b
        image: web:1.0
        name: web
