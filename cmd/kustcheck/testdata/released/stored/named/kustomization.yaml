configMapGenerator:
- name: settings
  literals: [level=1]
  options: {disableNameSuffixHash: true}
transformers:
- '{apiVersion: builtin, kind: ValueAddTransformer, metadata: {name: v}, targets: [{fieldPath: data/directory}]}'
