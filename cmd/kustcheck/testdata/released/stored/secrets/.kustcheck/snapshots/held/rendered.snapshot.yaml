# Written by `kustcheck snapshot --update`. Do not edit or apply.
apiVersion: example.com/v1
kind: Bundle
metadata:
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: (masked 93b7244c4d310e67)
  name: bundle
objects:
- apiVersion: v1
  kind: Secret
  metadata:
    name: inner
  stringData:
    k: (masked a79e092ad8b1fdba)
    pin: (masked 9c609e594f41d3fc)
- apiVersion: v1
  kind: Secret
  metadata:
    name: whole
  stringData: (masked c32484af9690eaee)
