# Recorded by `kustcheck run --update`. Do not edit.
schema: 2
digest: 033d246ad4eb5c15
outcomes:
- engines: [kubectl@1.20.3, kubectl@1.21.2, kubectl@1.22.4, kubectl@1.23.6, kubectl@1.24.3, kubectl@1.29.4, kubectl@1.34.3, library, reference, apply-setters@v0.2.0, argocd@v3.2.12, flux@v1.41.0]
  verdict: unsupported
  notRun: true
- engines: [kustomize@v4.5.3, kustomize@v4.5.7]
  verdict: unsupported
  warnings: "\t# Removes one or more commonAnnotations from the kustomization file\n\t# Removes one or more commonLabels from the kustomization file\n\t# Removes one or more patches from the kustomization file\n\t# Removes one or more transformers from the kustomization file\n\t# Removes resources from the kustomization file\n\tkustomize edit remove annotation {annotationKey1},{annotationKey2}\n\tkustomize edit remove label {labelKey1},{labelKey2}\n\tkustomize edit remove patch --path {filepath} --group {target group name} --version {target version}\n\tkustomize edit remove resource {filepath} {filepath}\n\tkustomize edit remove resource {pattern}\n\tkustomize edit remove transformer <filepath>\n      --stack-trace   print a stack-trace on error\n  -h, --help   help for remove\n  annotation    Removes one or more commonAnnotations from kustomization.yaml\n  buildmetadata Removes one or more buildMetadata options to the kustomization.yaml in the current directory\n  kustomize edit remove [command]\n  label         Removes one or more commonLabels from kustomization.yaml\n  patch         Removes a patch from kustomization.yaml\n  resource      Removes one or more resource file paths from kustomization.yaml\n  transformer   Removes one or more transformers from kustomization.yaml\nAvailable Commands:\nExamples:\nFlags:\nGlobal Flags:\nRemoves items from the kustomization file.\nUsage:\nUse \"kustomize edit remove [command] --help\" for more information about a command."
- engines: [kustomize@v5.0.1, kustomize@v5.0.3, kustomize@v5.1.0]
  verdict: unsupported
  warnings: "\t# Removes one or more commonAnnotations from the kustomization file\n\t# Removes one or more commonLabels from the kustomization file\n\t# Removes one or more patches from the kustomization file\n\t# Removes one or more transformers from the kustomization file\n\t# Removes resources from the kustomization file\n\tkustomize edit remove annotation {annotationKey1},{annotationKey2}\n\tkustomize edit remove label {labelKey1},{labelKey2}\n\tkustomize edit remove patch --path {filepath} --group {target group name} --version {target version}\n\tkustomize edit remove resource {filepath} {filepath}\n\tkustomize edit remove resource {pattern}\n\tkustomize edit remove transformer <filepath>\n      --stack-trace   print a stack-trace on error\n  -h, --help   help for remove\n  annotation    Removes one or more commonAnnotations from kustomization.yaml\n  buildmetadata Removes one or more buildMetadata options to the kustomization.yaml in the current directory\n  kustomize edit remove [command]\n  label         Removes one or more commonLabels from kustomization.yaml\n  patch         Removes a patch from kustomization.yaml\n  resource      Removes one or more resource file paths from kustomization.yaml\n  transformer   Removes one or more transformers from kustomization.yaml\nAvailable Commands:\nExamples:\nFlags:\nGlobal Flags:\nRemoves items from the kustomization file\nUsage:\nUse \"kustomize edit remove [command] --help\" for more information about a command."
- engines: [kustomize@v5.2.1]
  verdict: fail
  output: |
    -- kustomization.yaml --
    apiVersion: kustomize.config.k8s.io/v1beta1
    kind: Kustomization
- engines: [kustomize@v5.3.0, kustomize@v5.4.0, kustomize@v5.4.2, kustomize@v5.4.3, kustomize@v5.5.0, kustomize@v5.6.0, kustomize@v5.7.0, kustomize@v5.7.1, kustomize@v5.8.0, kustomize@v5.8.1, kustomize@v5.8.2, kustomize@v5.8.3]
  verdict: pass
  output: |
    -- kustomization.yaml --
    apiVersion: kustomize.config.k8s.io/v1beta1
    kind: Kustomization
    configMapGenerator:
    - literals:
      - mode=fast
      name: settings
      namespace: shop
