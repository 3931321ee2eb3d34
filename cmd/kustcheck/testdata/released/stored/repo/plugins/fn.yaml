apiVersion: example.com/v1
kind: Maker
metadata:
  name: maker
  annotations:
    config.kubernetes.io/function: |
      exec: {path: ./make.sh}
