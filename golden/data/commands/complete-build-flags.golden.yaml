# Recorded by `kustcheck run --update`. Do not edit.
schema: 2
digest: c0b99d74a0832cea
outcomes:
- engines: [kubectl@1.20.3, kubectl@1.21.2, kubectl@1.22.4, kubectl@1.23.6, kubectl@1.24.3, kubectl@1.29.4, kubectl@1.34.3, library, reference, apply-setters@v0.2.0, argocd@v3.2.12, flux@v1.41.0]
  verdict: unsupported
  notRun: true
- engines: [kustomize@v4.5.3, kustomize@v4.5.7]
  verdict: fail
  warnings: |-
    --as-current-user	use the uid and gid of the command executor to run the function in the container
    --enable-alpha-plugins	enable kustomize plugins
    --enable-exec	enable support for exec functions (raw executables); do not use for untrusted configs! (Alpha)
    --enable-helm	Enable use of the Helm chart inflator generator.
    --enable-star	enable support for starlark functions. (Alpha)
    --env	a list of environment variables to be used by functions
    --helm-command	helm command (path to executable)
    --load-restrictor	if set to 'LoadRestrictionsNone', local kustomizations may load files from outside their root. This does, however, break the relocatability of the kustomization.
    --mount	a list of storage options read from the filesystem
    --network	enable network access for functions that declare it
    --network-name	the docker network to run the container in
    --output	If specified, write output to this path.
    --reorder	Reorder the resources just before output. Use 'legacy' to apply a legacy reordering (Namespaces first, Webhooks last, etc). Use 'none' to suppress a final reordering.
    --stack-trace	print a stack-trace on error
    :4
    Completion ended with directive: ShellCompDirectiveNoFileComp
- engines: [kustomize@v5.0.1, kustomize@v5.0.3]
  verdict: fail
  warnings: |-
    --as-current-user	use the uid and gid of the command executor to run the function in the container
    --enable-alpha-plugins	enable kustomize plugins
    --enable-exec	enable support for exec functions (raw executables); do not use for untrusted configs! (Alpha)
    --enable-helm	Enable use of the Helm chart inflator generator.
    --enable-star	enable support for starlark functions. (Alpha)
    --env	a list of environment variables to be used by functions
    --helm-command	helm command (path to executable)
    --load-restrictor	if set to 'LoadRestrictionsNone', local kustomizations may load files from outside their root. This does, however, break the relocatability of the kustomization.
    --mount	a list of storage options read from the filesystem
    --network	enable network access for functions that declare it
    --network-name	the docker network to run the container in
    --output	If specified, write output to this path.
    --stack-trace	print a stack-trace on error
    :4
    Completion ended with directive: ShellCompDirectiveNoFileComp
- engines: [kustomize@v5.1.0, kustomize@v5.2.1]
  verdict: fail
  warnings: |-
    --as-current-user	use the uid and gid of the command executor to run the function in the container
    --enable-alpha-plugins	enable kustomize plugins
    --enable-exec	enable support for exec functions (raw executables); do not use for untrusted configs! (Alpha)
    --enable-helm	Enable use of the Helm chart inflator generator.
    --enable-star	enable support for starlark functions. (Alpha)
    --env	a list of environment variables to be used by functions
    --helm-command	helm command (path to executable)
    --help	help for build
    --load-restrictor	if set to 'LoadRestrictionsNone', local kustomizations may load files from outside their root. This does, however, break the relocatability of the kustomization.
    --mount	a list of storage options read from the filesystem
    --network	enable network access for functions that declare it
    --network-name	the docker network to run the container in
    --output	If specified, write output to this path.
    --stack-trace	print a stack-trace on error
    :4
    Completion ended with directive: ShellCompDirectiveNoFileComp
- engines: [kustomize@v5.3.0, kustomize@v5.4.0, kustomize@v5.4.2, kustomize@v5.4.3]
  verdict: fail
  warnings: |-
    --as-current-user	use the uid and gid of the command executor to run the function in the container
    --enable-alpha-plugins	enable kustomize plugins
    --enable-exec	enable support for exec functions (raw executables); do not use for untrusted configs! (Alpha)
    --enable-helm	Enable use of the Helm chart inflator generator.
    --enable-star	enable support for starlark functions. (Alpha)
    --env	a list of environment variables to be used by functions
    --helm-api-versions	Kubernetes api versions used by Helm for Capabilities.APIVersions
    --helm-command	helm command (path to executable)
    --helm-kube-version	Kubernetes version used by Helm for Capabilities.KubeVersion
    --help	help for build
    --load-restrictor	if set to 'LoadRestrictionsNone', local kustomizations may load files from outside their root. This does, however, break the relocatability of the kustomization.
    --mount	a list of storage options read from the filesystem
    --network	enable network access for functions that declare it
    --network-name	the docker network to run the container in
    --output	If specified, write output to this path.
    --stack-trace	print a stack-trace on error
    :4
    Completion ended with directive: ShellCompDirectiveNoFileComp
- engines: [kustomize@v5.5.0, kustomize@v5.6.0, kustomize@v5.7.0, kustomize@v5.7.1, kustomize@v5.8.0, kustomize@v5.8.1, kustomize@v5.8.2, kustomize@v5.8.3]
  verdict: pass
  warnings: |-
    --as-current-user	use the uid and gid of the command executor to run the function in the container
    --enable-alpha-plugins	enable kustomize plugins
    --enable-exec	enable support for exec functions (raw executables); do not use for untrusted configs! (Alpha)
    --enable-helm	Enable use of the Helm chart inflator generator.
    --env	a list of environment variables to be used by functions
    --helm-api-versions	Kubernetes api versions used by Helm for Capabilities.APIVersions
    --helm-command	helm command (path to executable)
    --helm-debug	Enable debug output from the Helm chart inflator generator.
    --helm-kube-version	Kubernetes version used by Helm for Capabilities.KubeVersion
    --help	help for build
    --load-restrictor	if set to 'LoadRestrictionsNone', local kustomizations may load files from outside their root. This does, however, break the relocatability of the kustomization.
    --mount	a list of storage options read from the filesystem
    --network	enable network access for functions that declare it
    --network-name	the docker network to run the container in
    --output	If specified, write output to this path.
    --stack-trace	print a stack-trace on error
    :4
    Completion ended with directive: ShellCompDirectiveNoFileComp
