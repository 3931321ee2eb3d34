# Recorded by `kustcheck run --update`. Do not edit.
schema: 2
digest: 06c3db7f6e63ef04
outcomes:
- engines: [kubectl@1.20.3]
  verdict: unsupported
  partial: true
  error: 'unknown flag: --enable_helm'
- engines: [kubectl@1.21.2, kubectl@1.22.4, kubectl@1.23.6, kustomize@v4.5.3, kubectl@1.24.3]
  verdict: unsupported
  partial: true
  error: 'json: unknown field "debug"'
- engines: [kustomize@v4.5.7]
  verdict: unsupported
  error: 'json: unknown field "debug"'
- engines: [kustomize@v5.0.1, kubectl@1.29.4, kustomize@v5.3.0, kustomize@v5.4.2, kustomize@v5.4.3]
  verdict: unsupported
  partial: true
  error: 'invalid Kustomization: json: unknown field "debug"'
- engines: [kustomize@v5.5.0]
  verdict: pass
  partial: true
  error: |-
    Helm stack trace:
    install.go:225: 2026-12-25 10:52:49.304603371 +0000 UTC m=+0.243259761 [debug] Original chart version: ""
    install.go:242: 2026-12-25 10:52:49.310001876 +0000 UTC m=+0.248658266 [debug] CHART PATH: <root>/charts/demo

    Error: YAML parse error on demo/templates/objects.yaml: error converting YAML to JSON: yaml: line 6: did not find expected ',' or ']'
    helm.go:92: 2026-12-25 10:52:49.311236156 +0000 UTC m=+0.249892526 [debug] error converting YAML to JSON: yaml: line 6: did not find expected ',' or ']'
    YAML parse error on demo/templates/objects.yaml
    helm.sh/helm/v3/pkg/releaseutil.(*manifestFile).sort
    	helm.sh/helm/v3/pkg/releaseutil/manifest_sorter.go:152
    helm.sh/helm/v3/pkg/releaseutil.SortManifests
    	helm.sh/helm/v3/pkg/releaseutil/manifest_sorter.go:104
    helm.sh/helm/v3/pkg/action.(*Configuration).renderResources
    	helm.sh/helm/v3/pkg/action/action.go:172
    helm.sh/helm/v3/pkg/action.(*Install).RunWithContext
    	helm.sh/helm/v3/pkg/action/install.go:317
    main.runInstall
    	helm.sh/helm/v3/cmd/helm/install.go:317
    main.newTemplateCmd.func2
    	helm.sh/helm/v3/cmd/helm/template.go:95
    github.com/spf13/cobra.(*Command).execute
    	github.com/spf13/cobra@v1.10.1/command.go:1015
    github.com/spf13/cobra.(*Command).ExecuteC
    	github.com/spf13/cobra@v1.10.1/command.go:1148
    github.com/spf13/cobra.(*Command).Execute
    	github.com/spf13/cobra@v1.10.1/command.go:1071
    main.main
    	helm.sh/helm/v3/cmd/helm/helm.go:91
    runtime.main
    	runtime/proc.go:285
    runtime.goexit
    	runtime/asm_amd64.s:1693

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
- engines: [kustomize@v5.6.0]
  verdict: pass
  partial: true
  error: |-
    Helm stack trace:
    install.go:225: 2026-12-25 10:53:31.108947591 +0000 UTC m=+0.200093684 [debug] Original chart version: ""
    install.go:242: 2026-12-25 10:53:31.112312119 +0000 UTC m=+0.203458191 [debug] CHART PATH: <root>/charts/demo

    Error: YAML parse error on demo/templates/objects.yaml: error converting YAML to JSON: yaml: line 6: did not find expected ',' or ']'
    helm.go:92: 2026-12-25 10:53:31.120239076 +0000 UTC m=+0.211385149 [debug] error converting YAML to JSON: yaml: line 6: did not find expected ',' or ']'
    YAML parse error on demo/templates/objects.yaml
    helm.sh/helm/v3/pkg/releaseutil.(*manifestFile).sort
    	helm.sh/helm/v3/pkg/releaseutil/manifest_sorter.go:152
    helm.sh/helm/v3/pkg/releaseutil.SortManifests
    	helm.sh/helm/v3/pkg/releaseutil/manifest_sorter.go:104
    helm.sh/helm/v3/pkg/action.(*Configuration).renderResources
    	helm.sh/helm/v3/pkg/action/action.go:172
    helm.sh/helm/v3/pkg/action.(*Install).RunWithContext
    	helm.sh/helm/v3/pkg/action/install.go:317
    main.runInstall
    	helm.sh/helm/v3/cmd/helm/install.go:317
    main.newTemplateCmd.func2
    	helm.sh/helm/v3/cmd/helm/template.go:95
    github.com/spf13/cobra.(*Command).execute
    	github.com/spf13/cobra@v1.10.1/command.go:1015
    github.com/spf13/cobra.(*Command).ExecuteC
    	github.com/spf13/cobra@v1.10.1/command.go:1148
    github.com/spf13/cobra.(*Command).Execute
    	github.com/spf13/cobra@v1.10.1/command.go:1071
    main.main
    	helm.sh/helm/v3/cmd/helm/helm.go:91
    runtime.main
    	runtime/proc.go:285
    runtime.goexit
    	runtime/asm_amd64.s:1693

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
- engines: [kubectl@1.34.3]
  verdict: pass
  partial: true
  error: |-
    Helm stack trace:
    install.go:225: 2026-12-25 10:49:33.307974359 +0000 UTC m=+0.106895536 [debug] Original chart version: ""
    install.go:242: 2026-12-25 10:49:33.310055204 +0000 UTC m=+0.108976381 [debug] CHART PATH: <root>/charts/demo

    Error: YAML parse error on demo/templates/objects.yaml: error converting YAML to JSON: yaml: line 6: did not find expected ',' or ']'
    helm.go:92: 2026-12-25 10:49:33.311209505 +0000 UTC m=+0.110130671 [debug] error converting YAML to JSON: yaml: line 6: did not find expected ',' or ']'
    YAML parse error on demo/templates/objects.yaml
    helm.sh/helm/v3/pkg/releaseutil.(*manifestFile).sort
    	helm.sh/helm/v3/pkg/releaseutil/manifest_sorter.go:152
    helm.sh/helm/v3/pkg/releaseutil.SortManifests
    	helm.sh/helm/v3/pkg/releaseutil/manifest_sorter.go:104
    helm.sh/helm/v3/pkg/action.(*Configuration).renderResources
    	helm.sh/helm/v3/pkg/action/action.go:172
    helm.sh/helm/v3/pkg/action.(*Install).RunWithContext
    	helm.sh/helm/v3/pkg/action/install.go:317
    main.runInstall
    	helm.sh/helm/v3/cmd/helm/install.go:317
    main.newTemplateCmd.func2
    	helm.sh/helm/v3/cmd/helm/template.go:95
    github.com/spf13/cobra.(*Command).execute
    	github.com/spf13/cobra@v1.10.1/command.go:1015
    github.com/spf13/cobra.(*Command).ExecuteC
    	github.com/spf13/cobra@v1.10.1/command.go:1148
    github.com/spf13/cobra.(*Command).Execute
    	github.com/spf13/cobra@v1.10.1/command.go:1071
    main.main
    	helm.sh/helm/v3/cmd/helm/helm.go:91
    runtime.main
    	runtime/proc.go:285
    runtime.goexit
    	runtime/asm_amd64.s:1693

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
- engines: [kustomize@v5.7.1]
  verdict: pass
  partial: true
  error: |-
    Helm stack trace:
    install.go:225: 2026-12-25 10:54:13.545570711 +0000 UTC m=+0.180852037 [debug] Original chart version: ""
    install.go:242: 2026-12-25 10:54:13.553206514 +0000 UTC m=+0.188487840 [debug] CHART PATH: <root>/charts/demo

    Error: YAML parse error on demo/templates/objects.yaml: error converting YAML to JSON: yaml: line 6: did not find expected ',' or ']'
    helm.go:92: 2026-12-25 10:54:13.555281167 +0000 UTC m=+0.190562493 [debug] error converting YAML to JSON: yaml: line 6: did not find expected ',' or ']'
    YAML parse error on demo/templates/objects.yaml
    helm.sh/helm/v3/pkg/releaseutil.(*manifestFile).sort
    	helm.sh/helm/v3/pkg/releaseutil/manifest_sorter.go:152
    helm.sh/helm/v3/pkg/releaseutil.SortManifests
    	helm.sh/helm/v3/pkg/releaseutil/manifest_sorter.go:104
    helm.sh/helm/v3/pkg/action.(*Configuration).renderResources
    	helm.sh/helm/v3/pkg/action/action.go:172
    helm.sh/helm/v3/pkg/action.(*Install).RunWithContext
    	helm.sh/helm/v3/pkg/action/install.go:317
    main.runInstall
    	helm.sh/helm/v3/cmd/helm/install.go:317
    main.newTemplateCmd.func2
    	helm.sh/helm/v3/cmd/helm/template.go:95
    github.com/spf13/cobra.(*Command).execute
    	github.com/spf13/cobra@v1.10.1/command.go:1015
    github.com/spf13/cobra.(*Command).ExecuteC
    	github.com/spf13/cobra@v1.10.1/command.go:1148
    github.com/spf13/cobra.(*Command).Execute
    	github.com/spf13/cobra@v1.10.1/command.go:1071
    main.main
    	helm.sh/helm/v3/cmd/helm/helm.go:91
    runtime.main
    	runtime/proc.go:285
    runtime.goexit
    	runtime/asm_amd64.s:1693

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
- engines: [kustomize@v5.8.1]
  verdict: pass
  partial: true
  error: |-
    Helm stack trace:
    install.go:225: 2026-12-25 10:54:58.213651754 +0000 UTC m=+0.219835005 [debug] Original chart version: ""
    install.go:242: 2026-12-25 10:54:58.213725051 +0000 UTC m=+0.219908292 [debug] CHART PATH: <root>/charts/demo

    Error: YAML parse error on demo/templates/objects.yaml: error converting YAML to JSON: yaml: line 6: did not find expected ',' or ']'
    helm.go:92: 2026-12-25 10:54:58.215816736 +0000 UTC m=+0.221999977 [debug] error converting YAML to JSON: yaml: line 6: did not find expected ',' or ']'
    YAML parse error on demo/templates/objects.yaml
    helm.sh/helm/v3/pkg/releaseutil.(*manifestFile).sort
    	helm.sh/helm/v3/pkg/releaseutil/manifest_sorter.go:152
    helm.sh/helm/v3/pkg/releaseutil.SortManifests
    	helm.sh/helm/v3/pkg/releaseutil/manifest_sorter.go:104
    helm.sh/helm/v3/pkg/action.(*Configuration).renderResources
    	helm.sh/helm/v3/pkg/action/action.go:172
    helm.sh/helm/v3/pkg/action.(*Install).RunWithContext
    	helm.sh/helm/v3/pkg/action/install.go:317
    main.runInstall
    	helm.sh/helm/v3/cmd/helm/install.go:317
    main.newTemplateCmd.func2
    	helm.sh/helm/v3/cmd/helm/template.go:95
    github.com/spf13/cobra.(*Command).execute
    	github.com/spf13/cobra@v1.10.1/command.go:1015
    github.com/spf13/cobra.(*Command).ExecuteC
    	github.com/spf13/cobra@v1.10.1/command.go:1148
    github.com/spf13/cobra.(*Command).Execute
    	github.com/spf13/cobra@v1.10.1/command.go:1071
    main.main
    	helm.sh/helm/v3/cmd/helm/helm.go:91
    runtime.main
    	runtime/proc.go:285
    runtime.goexit
    	runtime/asm_amd64.s:1693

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
- engines: [kustomize@v5.8.2, library, reference]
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
- engines: [kustomize@v5.8.3]
  verdict: pass
  partial: true
  error: |-
    Helm stack trace:
    install.go:225: 2026-12-25 10:55:38.558693441 +0000 UTC m=+0.237695185 [debug] Original chart version: ""
    install.go:242: 2026-12-25 10:55:38.566104162 +0000 UTC m=+0.245105917 [debug] CHART PATH: <root>/charts/demo

    Error: YAML parse error on demo/templates/objects.yaml: error converting YAML to JSON: yaml: line 6: did not find expected ',' or ']'
    helm.go:92: 2026-12-25 10:55:38.567212427 +0000 UTC m=+0.246214161 [debug] error converting YAML to JSON: yaml: line 6: did not find expected ',' or ']'
    YAML parse error on demo/templates/objects.yaml
    helm.sh/helm/v3/pkg/releaseutil.(*manifestFile).sort
    	helm.sh/helm/v3/pkg/releaseutil/manifest_sorter.go:152
    helm.sh/helm/v3/pkg/releaseutil.SortManifests
    	helm.sh/helm/v3/pkg/releaseutil/manifest_sorter.go:104
    helm.sh/helm/v3/pkg/action.(*Configuration).renderResources
    	helm.sh/helm/v3/pkg/action/action.go:172
    helm.sh/helm/v3/pkg/action.(*Install).RunWithContext
    	helm.sh/helm/v3/pkg/action/install.go:317
    main.runInstall
    	helm.sh/helm/v3/cmd/helm/install.go:317
    main.newTemplateCmd.func2
    	helm.sh/helm/v3/cmd/helm/template.go:95
    github.com/spf13/cobra.(*Command).execute
    	github.com/spf13/cobra@v1.10.1/command.go:1015
    github.com/spf13/cobra.(*Command).ExecuteC
    	github.com/spf13/cobra@v1.10.1/command.go:1148
    github.com/spf13/cobra.(*Command).Execute
    	github.com/spf13/cobra@v1.10.1/command.go:1071
    main.main
    	helm.sh/helm/v3/cmd/helm/helm.go:91
    runtime.main
    	runtime/proc.go:285
    runtime.goexit
    	runtime/asm_amd64.s:1693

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
