# Written by `kustcheck snapshot --update`. Do not edit or apply.
apiVersion: v1
data:
  api: "true"
  helm: v3
  minor: "31"
kind: ConfigMap
metadata:
  name: probe
