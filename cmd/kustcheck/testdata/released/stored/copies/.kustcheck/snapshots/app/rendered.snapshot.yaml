# Written by `kustcheck snapshot --update`. Do not edit or apply.
apiVersion: v1
kind: Secret
metadata:
  name: s
stringData:
  auth: (masked 641fea2e5097ae96)
  door: (masked 1eff2c9a1af1a3b6)
  pin: (masked e6c269f061873f53)
  word: (masked eb7e8081d6b56efd)
---
apiVersion: example.com/v1
kind: Device
metadata:
  name: d
spec:
  both: (masked 644ffc9794aff0f9) and plain%2Fnumbat
  byWord:
    plain/numbat: x
  cut: cut-wombat
  door: 4821
  pin: 73915528
  size: small
  url: https://example.com/?word=plain%2Fnumbat
