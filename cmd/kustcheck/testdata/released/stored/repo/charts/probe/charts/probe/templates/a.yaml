apiVersion: v1
kind: ConfigMap
metadata:
  name: probe
data:
  minor: "{{ .Capabilities.KubeVersion.Minor }}"
  api: "{{ .Capabilities.APIVersions.Has "example.com/v1" }}"
  helm: "{{ .Capabilities.HelmVersion.Version | trunc 2 }}"
