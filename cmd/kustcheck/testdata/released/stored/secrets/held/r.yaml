apiVersion: example.com/v1
kind: Bundle
metadata:
  name: bundle
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: '{"objects":[{"kind":"Secret","stringData":{"k":"applied-tapir"}}]}'
objects:
- {apiVersion: v1, kind: Secret, metadata: {name: inner}, stringData: {k: nested-quokka, pin: 1234}}
- {apiVersion: v1, kind: Secret, metadata: {name: whole}, stringData: scalar-iguana}
