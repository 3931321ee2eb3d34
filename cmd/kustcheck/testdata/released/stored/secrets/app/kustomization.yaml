resources: [r.yaml]
secretGenerator:
- name: login
  literals: [user=literal-walrus]
  files: [tls.key]
  envs: [login.env]
replacements:
- source: {kind: Secret, name: plain, fieldPath: stringData.word}
  targets: [{select: {kind: ConfigMap}, fieldPaths: [data.url], options: {delimiter: '=', index: 1}}]
