helmCharts: [{name: demo, releaseName: demo}]
