# Written by `kustcheck snapshot --update`. Do not edit or apply.
apiVersion: v1
data:
  level: one
kind: ConfigMap
metadata:
  name: app
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: draft
