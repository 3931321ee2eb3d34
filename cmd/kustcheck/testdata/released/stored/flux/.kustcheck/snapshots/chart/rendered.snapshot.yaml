# Written by `kustcheck snapshot --update`. Do not edit or apply.
apiVersion: v1
kind: ConfigMap
metadata:
  name: small
