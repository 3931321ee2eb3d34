# Recorded by `kustcheck run --update`. Do not edit.
schema: 2
digest: 06c3db7f6e63ef04
outcomes:
- engines: [kubectl@1.20.3]
  verdict: unsupported
  error: 'unknown flag: --enable_helm'
  warnings: |-
    enable_helm is DEPRECATED and will be removed in a future version. Use enable-helm instead.
    enable_helm is DEPRECATED and will be removed in a future version. Use enable-helm instead.
    enable_helm is DEPRECATED and will be removed in a future version. Use enable-helm instead.
    enable_helm is DEPRECATED and will be removed in a future version. Use enable-helm instead.
    enable_helm is DEPRECATED and will be removed in a future version. Use enable-helm instead.
    enable_helm is DEPRECATED and will be removed in a future version. Use enable-helm instead.
    enable_helm is DEPRECATED and will be removed in a future version. Use enable-helm instead.
    enable_helm is DEPRECATED and will be removed in a future version. Use enable-helm instead.
    enable_helm is DEPRECATED and will be removed in a future version. Use enable-helm instead.
    enable_helm is DEPRECATED and will be removed in a future version. Use enable-helm instead.
- engines: [kubectl@1.21.2, kubectl@1.22.4, kubectl@1.23.6, kustomize@v4.5.3, kubectl@1.24.3, kustomize@v4.5.7]
  verdict: unsupported
  error: 'json: unknown field "debug"'
- engines: [kustomize@v5.0.1, kustomize@v5.0.3, kubectl@1.29.4, kustomize@v5.1.0, kustomize@v5.2.1, kustomize@v5.3.0, kustomize@v5.4.0, kustomize@v5.4.2, kustomize@v5.4.3]
  verdict: unsupported
  error: 'invalid Kustomization: json: unknown field "debug"'
- engines: [kustomize@v5.5.0, kustomize@v5.6.0, kustomize@v5.7.0, kubectl@1.34.3, kustomize@v5.7.1, kustomize@v5.8.0, kustomize@v5.8.1, kustomize@v5.8.2, kustomize@v5.8.3, library, reference]
  verdict: pass
  error: |-
    Helm stack trace:
    install.go:225: <time> [debug] Original chart version: ""
    install.go:242: <time> [debug] CHART PATH: <root>/charts/demo

    Error: YAML parse error on demo/templates/objects.yaml: error converting YAML to JSON: yaml: line 6: did not find expected ',' or ']'
    helm.go:92: <time> [debug] error converting YAML to JSON: yaml: line 6: did not find expected ',' or ']'
    YAML parse error on demo/templates/objects.yaml
    helm.sh/helm/v3/pkg/releaseutil.(*manifestFile).sort
    helm.sh/helm/v3/pkg/releaseutil.SortManifests
    helm.sh/helm/v3/pkg/action.(*Configuration).renderResources
    helm.sh/helm/v3/pkg/action.(*Install).RunWithContext
    main.runInstall
    main.newTemplateCmd.func2
    github.com/spf13/cobra.(*Command).execute
    github.com/spf13/cobra.(*Command).ExecuteC
    github.com/spf13/cobra.(*Command).Execute
    main.main
    runtime.main
    runtime.goexit

    Helm template:
    ---
    # Source: demo/templates/objects.yaml
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: settings
    data:
      color: [red

    : unable to run: 'helm template shop <root>/charts/demo -f <tmp>/kustomize-helm/demo-kustomize-values.yaml --debug' with env=[HELM_CONFIG_HOME=<tmp>/kustomize-helm/helm HELM_CACHE_HOME=<tmp>/kustomize-helm/helm/.cache HELM_DATA_HOME=<tmp>/kustomize-helm/helm/.data] (is 'helm' installed?): exit status 1
- engines: [apply-setters@v0.2.0, argocd@v3.2.12, flux@v1.41.0]
  verdict: unsupported
  notRun: true
