resources: [r.yaml]
patches:
- target: {kind: Pod}
  patch: '[{"op": "add", "path": "/spec/tolerations/-", "value": {"key": "gpu"}}]'
