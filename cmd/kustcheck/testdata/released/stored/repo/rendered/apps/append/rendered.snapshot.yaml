# Written by `kustcheck snapshot --update`. Do not edit or apply.
apiVersion: v1
kind: Pod
metadata:
  name: p
spec:
  tolerations:
  - key: gpu
