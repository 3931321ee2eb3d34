# Written by `kustcheck snapshot --update`. Do not edit or apply.
apiVersion: v1
data:
  coded: c3RyaW5nLW9jZWxvdA==
  decoded: data-badger
  url: word=string-ocelot
kind: ConfigMap
metadata:
  name: settings
---
apiVersion: v1
data:
  PHRASE: ZW52LW1hcm1vdA==
  tls.key: ZmlsZS1wZWxpY2FuCnNlY29uZC1saW5lLWhlcm9uCg==
  user: bGl0ZXJhbC13YWxydXM=
kind: Secret
metadata:
  name: login-94449b8f5b
type: Opaque
---
apiVersion: v1
data:
  coded: ZGF0YS1iYWRnZXI=
kind: Secret
metadata:
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: '{"kind":"Secret","stringData":{"word":"applied-gecko"}}'
  name: plain
stringData:
  word: string-ocelot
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
            name: login-94449b8f5b
        image: web:1.0
        name: web
