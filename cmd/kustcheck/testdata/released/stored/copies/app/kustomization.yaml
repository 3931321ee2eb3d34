resources: [r.yaml]
replacements:
- source: {kind: Secret, fieldPath: stringData.pin}
  targets: [{select: {kind: Device}, fieldPaths: [spec.pin]}]
- source: {kind: Secret, fieldPath: stringData.door}
  targets: [{select: {kind: Device}, fieldPaths: [spec.door]}]
- source: {kind: Secret, fieldPath: stringData.auth, options: {delimiter: '|', index: 1}}
  targets: [{select: {kind: Device}, fieldPaths: [spec.cut]}]
