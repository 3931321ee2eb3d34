# Written by `kustcheck snapshot --update`. Do not edit or apply.
apiVersion: v1
data:
  k: v
kind: ConfigMap
metadata:
  creationTimestamp: null
  name: a
