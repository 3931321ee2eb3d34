# Recorded by `kustcheck run --update`. Do not edit.
schema: 2
digest: 4bbb1bac7f5c5111
outcomes:
- engines: [kubectl@1.20.3, kubectl@1.21.2, kubectl@1.22.4, kubectl@1.23.6, kubectl@1.24.3, kubectl@1.29.4, kubectl@1.34.3, library, reference, apply-setters@v0.2.0, argocd@v3.2.12, flux@v1.41.0]
  verdict: unsupported
  notRun: true
- engines: [kustomize@v4.5.3]
  verdict: fail
  warnings: "\tset namespace staging\n      --stack-trace   print a stack-trace on error\n  -h, --help   help for namespace\n  commonLabels -> labels\n  kustomize edit set namespace [flags]\n  patchesJson6902 -> patches\nExamples:\nFixed fields:\nFlags:\nGlobal Flags:\nThe command\nTo convert vars -> replacements, run the command `kustomize edit fix --vars`\nUsage:\nWARNING: Converting vars to replacements will potentially overwrite many resource files\nWarning: 'Fixed' kustomization now produces the error when running `kustomize build`: accumulating resources: accumulation err='accumulating resources from 'absent.yaml': evalsymlink failure on '<root>/absent.yaml' : lstat <root>/absent.yaml: no such file or directory': evalsymlink failure on '<root>/absent.yaml' : lstat <root>/absent.yaml: no such file or directorySets the value of the namespace field in the kustomization file\nWe recommend doing this in a clean git repository where the change is easy to undo.\nand overwrite the value with \"staging\" if the field does exist.\nand the resulting files may not produce the same output when `kustomize build` is run.\nwill add the field \"namespace: staging\" to the kustomization file if it doesn't exist,"
  output: &output1 |
    -- kustomization.yaml --
    resources:
    - absent.yaml
    apiVersion: kustomize.config.k8s.io/v1beta1
    kind: Kustomization
- engines: [kustomize@v4.5.7]
  verdict: fail
  warnings: "\tset namespace staging\n      --stack-trace   print a stack-trace on error\n  -h, --help   help for namespace\n  commonLabels -> labels\n  kustomize edit set namespace [flags]\n  patchesJson6902 -> patches\nExamples:\nFixed fields:\nFlags:\nGlobal Flags:\nThe command\nTo convert vars -> replacements, run the command `kustomize edit fix --vars`\nUsage:\nWARNING: Converting vars to replacements will potentially overwrite many resource files\nWarning: 'Fixed' kustomization now produces the error when running `kustomize build`: accumulating resources: accumulation err='accumulating resources from 'absent.yaml': evalsymlink failure on '<root>/absent.yaml' : lstat <root>/absent.yaml: no such file or directory': must build at directory: not a valid directory: evalsymlink failure on '<root>/absent.yaml' : lstat <root>/absent.yaml: no such file or directorySets the value of the namespace field in the kustomization file\nWe recommend doing this in a clean git repository where the change is easy to undo.\nand overwrite the value with \"staging\" if the field does exist.\nand the resulting files may not produce the same output when `kustomize build` is run.\nwill add the field \"namespace: staging\" to the kustomization file if it doesn't exist,"
  output: *output1
- engines: [kustomize@v5.0.1, kustomize@v5.0.3, kustomize@v5.1.0, kustomize@v5.2.1, kustomize@v5.3.0, kustomize@v5.4.0, kustomize@v5.4.2, kustomize@v5.4.3, kustomize@v5.5.0, kustomize@v5.6.0, kustomize@v5.7.0, kustomize@v5.7.1, kustomize@v5.8.0, kustomize@v5.8.1, kustomize@v5.8.2, kustomize@v5.8.3]
  verdict: pass
  warnings: "\tset namespace staging\n      --stack-trace   print a stack-trace on error\n  -h, --help   help for namespace\n  commonLabels -> labels\n  kustomize edit set namespace [flags]\n  patchesJson6902 -> patches\n  patchesStrategicMerge -> patches\nExamples:\nFixed fields:\nFlags:\nGlobal Flags:\nSets the value of the namespace field in the kustomization file\nThe command\nTo convert vars -> replacements, run the command `kustomize edit fix --vars`\nUsage:\nWARNING: Converting vars to replacements will potentially overwrite many resource files\nWarning: 'Fixed' kustomization now produces the error when running `kustomize build`: accumulating resources: accumulation err='accumulating resources from 'absent.yaml': evalsymlink failure on '<root>/absent.yaml' : lstat <root>/absent.yaml: no such file or directory': must build at directory: not a valid directory: evalsymlink failure on '<root>/absent.yaml' : lstat <root>/absent.yaml: no such file or directory\nWe recommend doing this in a clean git repository where the change is easy to undo.\nand overwrite the value with \"staging\" if the field does exist.\nand the resulting files may not produce the same output when `kustomize build` is run.\nwill add the field \"namespace: staging\" to the kustomization file if it doesn't exist,"
  output: *output1
