generators: [fn.yaml]
