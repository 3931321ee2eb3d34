helmCharts: [{name: probe, releaseName: probe}]
