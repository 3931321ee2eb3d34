apiVersion: v1
kind: Secret
metadata:
  name: plain
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: '{"kind":"Secret","stringData":{"word":"applied-gecko"}}'
stringData: {word: string-ocelot}
data: {coded: ZGF0YS1iYWRnZXI=}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings}
data: {url: word=unset, coded: c3RyaW5nLW9jZWxvdA==, decoded: data-badger}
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
      - name: web
        image: web:1.0
        envFrom:
        - configMapRef: {name: settings}
        - secretRef: {name: login}
