apiVersion: v1
kind: Secret
metadata: {name: s}
stringData: {pin: "73915528", door: "4821", auth: "admin|cut-wombat", word: "plain/numbat"}
---
apiVersion: example.com/v1
kind: Device
metadata: {name: d}
spec:
  pin: 0
  door: 0
  cut: unset
  url: https://example.com/?word=plain%2Fnumbat
  both: plain/numbat and plain%2Fnumbat
  byWord: {plain/numbat: x}
  size: small
