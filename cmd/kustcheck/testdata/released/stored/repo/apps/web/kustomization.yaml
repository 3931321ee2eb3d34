namespace: team
resources: [web.yaml]
