# Written by `kustcheck snapshot --update`. Do not edit or apply.
apiVersion: v1
data:
  coded: (masked 9150a48c7077d1b6)
  decoded: (masked c45f5d5032f6173f)
  url: word=(masked 92b4dbcb14909f5b)
kind: ConfigMap
metadata:
  name: settings
---
apiVersion: v1
data:
  PHRASE: (masked bb7910acd4d1cb17)
  tls.key: (masked cac1a7e4183aa8e7)
  user: (masked 92946710184c1eba)
kind: Secret
metadata:
  name: login-tkch5mfbck
type: Opaque
---
apiVersion: v1
data:
  coded: (masked 5f6ba805340cf8d7)
kind: Secret
metadata:
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: (masked 45af569e346e3a47)
  name: plain
stringData:
  word: (masked f5e805bccae81931)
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
            name: login-tkch5mfbck
        image: web:1.0
        name: web
