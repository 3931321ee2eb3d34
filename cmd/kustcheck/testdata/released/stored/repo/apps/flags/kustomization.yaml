resources: [../pod.yaml]
configMapGenerator: [{name: a, envs: [a.env]}]
