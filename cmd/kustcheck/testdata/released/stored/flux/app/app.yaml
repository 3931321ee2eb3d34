apiVersion: v1
kind: ConfigMap
metadata: {name: app}
data: {level: one}
