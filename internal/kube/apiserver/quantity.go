package apiserver

import (
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/kustcheck/kustcheck/internal/kube/manifest"
)

// The fields of type Quantity in k8s.io/api, outside status. In a path, * is any key or element.
var (
	resources = []string{"resources.limits.*", "resources.requests.*"}
	divisor   = "resourceFieldRef.divisor"
	container = append(under("env.*.valueFrom", divisor), resources...)
	podSpec   = slices.Concat(
		resources,
		[]string{"overhead.*"},
		under("containers.*", container...),
		under("initContainers.*", container...),
		under("ephemeralContainers.*", container...),
		under("volumes.*", "emptyDir.sizeLimit", "downwardAPI.items.*."+divisor, "projected.sources.*.downwardAPI.items.*."+divisor),
		under("volumes.*.ephemeral.volumeClaimTemplate.spec", resources...),
	)
	workload = under("spec.template.spec", podSpec...)

	// quantities is keyed by KIND.GROUP. A custom resource has no entry: the server stores it as written.
	quantities = map[string][]string{
		"Pod":                               under("spec", podSpec...),
		"PodTemplate":                       under("template.spec", podSpec...),
		"ReplicationController":             workload,
		"Deployment.apps":                   workload,
		"DaemonSet.apps":                    workload,
		"ReplicaSet.apps":                   workload,
		"StatefulSet.apps":                  append(under("spec.volumeClaimTemplates.*.spec", resources...), workload...),
		"Job.batch":                         workload,
		"CronJob.batch":                     under("spec.jobTemplate", workload...),
		"PersistentVolume":                  {"spec.capacity.*"},
		"PersistentVolumeClaim":             under("spec", resources...),
		"ResourceQuota":                     {"spec.hard.*"},
		"LimitRange":                        under("spec.limits.*", "max.*", "min.*", "default.*", "defaultRequest.*", "maxLimitRequestRatio.*"),
		"RuntimeClass.node.k8s.io":          {"overhead.podFixed.*"},
		"CSIStorageCapacity.storage.k8s.io": {"capacity", "maximumVolumeSize"},
		"HorizontalPodAutoscaler.autoscaling": {
			"spec.metrics.*.*.target.value", "spec.metrics.*.*.target.averageValue", "spec.behavior.*.tolerance",
		},
	}
)

func under(parent string, paths ...string) []string {
	var joined []string
	for _, path := range paths {
		joined = append(joined, parent+"."+path)
	}
	return joined
}

func quantityPaths(id manifest.ID) []string {
	return quantities[manifest.ID{Group: id.Group, Kind: id.Kind}.String()]
}

// respellQuantities changes v in place, and returns it or, at the end of the path, its new spelling.
func respellQuantities(v any, path string) any {
	if path == "" {
		return respell(v)
	}
	step, rest, _ := strings.Cut(path, ".")
	switch v := v.(type) {
	case []any:
		for i, item := range v {
			if step == "*" {
				v[i] = respellQuantities(item, rest)
			}
		}
	case map[string]any:
		for key, field := range v {
			if step == "*" || step == key {
				v[key] = respellQuantities(field, rest)
			}
		}
	}
	return v
}

// modestQuantity keeps out what is slow to compute with, such as 1e999999999.
var modestQuantity = regexp.MustCompile(`^[-+]?[\d.]{1,64}([A-Za-z]{0,2}|[eE][-+]?\d{1,2})$`)

// respell returns the shortest spelling of a quantity's value, so that 1024Mi and 1073741824 are both 1Gi.
func respell(v any) any {
	written := strings.TrimSpace(manifest.Text(v))
	if !modestQuantity.MatchString(written) {
		return v
	}
	amount, err := resource.ParseQuantity(written)
	if err != nil {
		return v
	}
	shortest := ""
	for _, format := range []resource.Format{resource.DecimalSI, resource.BinarySI, resource.DecimalExponent} {
		spelling := resource.NewDecimalQuantity(*amount.AsDec(), format).String()
		// Beyond the largest suffix, a spelling loses its magnitude.
		again, err := resource.ParseQuantity(spelling)
		if err == nil && again.Cmp(amount) == 0 && (shortest == "" || len(spelling) < len(shortest)) {
			shortest = spelling
		}
	}
	if shortest == "" {
		return v
	}
	return shortest
}
