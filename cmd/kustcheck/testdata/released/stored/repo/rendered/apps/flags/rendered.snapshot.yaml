# Written by `kustcheck snapshot --update`. Do not edit or apply.
apiVersion: v1
kind: Pod
metadata:
  name: p
spec: {}
---
apiVersion: v1
data:
  REGION: ""
kind: ConfigMap
metadata:
  name: a-455h47tdb8
