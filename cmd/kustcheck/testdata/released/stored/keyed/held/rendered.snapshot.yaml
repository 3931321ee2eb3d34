# Written by `kustcheck snapshot --update`. Do not edit or apply.
apiVersion: example.com/v1
kind: Bundle
metadata:
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: (masked bff7ba56cf4dd1b0)
  name: bundle
objects:
- apiVersion: v1
  kind: Secret
  metadata:
    name: inner
  stringData:
    k: (masked b473e94e3cc33cc5)
    pin: (masked aa64d102e0256617)
- apiVersion: v1
  kind: Secret
  metadata:
    name: whole
  stringData: (masked 26abf34382dd301f)
