# Written by `kustcheck snapshot --update`. Do not edit or apply.
apiVersion: v1
data:
  directory: case
  level: "1"
kind: ConfigMap
metadata:
  name: settings
