package oracle

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kustcheck/kustcheck/internal/kube/manifest"
)

// podSpecs is where each kind of workload has its pod's spec.
var podSpecs = map[string]string{
	"Pod":              "spec.",
	"Deployment.apps":  "spec.template.spec.",
	"StatefulSet.apps": "spec.template.spec.",
	"DaemonSet.apps":   "spec.template.spec.",
	"ReplicaSet.apps":  "spec.template.spec.",
	"Job.batch":        "spec.template.spec.",
	"CronJob.batch":    "spec.jobTemplate.spec.template.spec.",
}

const (
	rbac      = ".rbac.authorization.k8s.io"
	admission = ".admissionregistration.k8s.io"
)

// referencedKinds gives the kind that a field names, from the Kubernetes API reference. The fields of "pod"
// are those of any pod's spec, where initContainers count as containers.
var referencedKinds = map[string]string{
	"pod containers.env.valueFrom.configMapKeyRef.name": "ConfigMap",
	"pod containers.env.valueFrom.secretKeyRef.name":    "Secret",
	"pod containers.envFrom.configMapRef.name":          "ConfigMap",
	"pod containers.envFrom.secretRef.name":             "Secret",
	"pod volumes.configMap.name":                        "ConfigMap",
	"pod volumes.secret.secretName":                     "Secret",
	"pod volumes.persistentVolumeClaim.claimName":       "PersistentVolumeClaim",
	"pod imagePullSecrets.name":                         "Secret",
	"pod serviceAccountName":                            "ServiceAccount",
	"pod volumes.projected.sources.configMap.name":      "ConfigMap",
	"pod volumes.projected.sources.secret.name":         "Secret",
	"pod volumes.csi.nodePublishSecretRef.name":         "Secret",
	"pod runtimeClassName":                              "RuntimeClass.node.k8s.io",
	"pod priorityClassName":                             "PriorityClass.scheduling.k8s.io",

	"ServiceAccount imagePullSecrets.name":                                 "Secret",
	"ServiceAccount secrets.name":                                          "Secret",
	"PersistentVolume spec.storageClassName":                               "StorageClass.storage.k8s.io",
	"PersistentVolumeClaim spec.volumeName":                                "PersistentVolume",
	"Ingress.networking.k8s.io spec.defaultBackend.service.name":           "Service",
	"PersistentVolumeClaim spec.storageClassName":                          "StorageClass.storage.k8s.io",
	"StatefulSet.apps spec.serviceName":                                    "Service",
	"StatefulSet.apps spec.volumeClaimTemplates.spec.storageClassName":     "StorageClass.storage.k8s.io",
	"Ingress.networking.k8s.io spec.ingressClassName":                      "IngressClass.networking.k8s.io",
	"Ingress.networking.k8s.io spec.tls.secretName":                        "Secret",
	"Ingress.networking.k8s.io spec.rules.http.paths.backend.service.name": "Service",
	"HorizontalPodAutoscaler.autoscaling spec.scaleTargetRef.name":         "Deployment.apps",
	"RoleBinding" + rbac + " roleRef.name":                                 "Role" + rbac,
	"RoleBinding" + rbac + " subjects.name":                                "ServiceAccount",
	"ClusterRoleBinding" + rbac + " roleRef.name":                          "ClusterRole" + rbac,
	"ClusterRoleBinding" + rbac + " subjects.name":                         "ServiceAccount",

	"APIService.apiregistration.k8s.io spec.service.name":                                             "Service",
	"ValidatingWebhookConfiguration" + admission + " webhooks.clientConfig.service.name":              "Service",
	"MutatingWebhookConfiguration" + admission + " webhooks.clientConfig.service.name":                "Service",
	"ValidatingAdmissionPolicyBinding" + admission + " spec.policyName":                               "ValidatingAdmissionPolicy" + admission,
	"CustomResourceDefinition.apiextensions.k8s.io spec.conversion.webhook.clientConfig.service.name": "Service",
}

func isClusterScoped(kind string) bool {
	return strings.HasSuffix(kind, "Class") || strings.HasPrefix(kind, "Cluster") ||
		strings.HasPrefix(kind, "Validating") || strings.HasPrefix(kind, "Mutating") ||
		slices.Contains([]string{"APIService", "CustomResourceDefinition", "PersistentVolume"}, kind)
}

// reference is a field that names another object.
type reference struct {
	at manifest.Path
	to manifest.ID
	// hasNamespace is set if the field has the namespace beside it.
	hasNamespace bool
	// field names it the same way in every workload.
	field string
}

func referencesOf(doc any) (list []reference) {
	id := manifest.Identify(doc)
	owner := manifest.ID{Kind: id.Kind, Group: id.Group}.String()
	visit(doc, nil, func(at manifest.Path, v any) {
		fields, _ := v.(map[string]any)
		for key, value := range fields {
			field := owner + " " + keysOf(at) + "." + key
			if inPod, ok := strings.CutPrefix(field, owner+" "+cmp.Or(podSpecs[owner], " ")); ok && referencedKinds[field] == "" {
				field = "pod " + strings.Replace(inPod, "initContainers", "containers", 1)
			}
			kind, group, _ := strings.Cut(referencedKinds[field], ".")
			name, _ := value.(string)
			if statedKind, hasKind := fields["kind"]; kind == "" || name == "" || hasKind && statedKind != kind {
				continue
			}
			r := reference{
				field:        strings.Replace(field, owner, id.Kind, 1),
				at:           append(slices.Clip(at), manifest.Step{Key: key}),
				to:           manifest.ID{Group: group, Kind: kind, Name: name, Namespace: id.Namespace},
				hasNamespace: keysOf(at) == "subjects" && fields["namespace"] != nil || isClusterScoped(id.Kind) && !isClusterScoped(kind),
			}
			if r.hasNamespace {
				r.to.Namespace = manifest.Text(fields, "namespace")
			}
			if isClusterScoped(kind) {
				r.to.Namespace = ""
			}
			list = append(list, r)
		}
	})
	slices.SortFunc(list, func(a, b reference) int { return strings.Compare(a.at.String(), b.at.String()) })
	return list
}

func checkReferences(s *Subject) []Violation {
	docs := s.output()
	if len(docs) < 2 || !s.usesOnly(localTraits...) || s.occurrences(localConfig)+s.occurrences("behavior") > 0 {
		return nil
	}
	found := collector{input: s.Input}
	sources := s.sources()
	for i, doc := range docs {
		from, ok := s.origin(doc)
		before, after := referencesOf(from.doc), referencesOf(doc)
		if !ok || len(before) != len(after) {
			continue
		}
		for j, r := range after {
			// Only objects of one directory are sure to be renamed together.
			resolved := slices.ContainsFunc(sources, func(o source) bool { return o.dir == from.dir && manifest.Identify(o.doc) == before[j].to })
			resolves := slices.ContainsFunc(docs, func(other any) bool { return inDefault(manifest.Identify(other)) == inDefault(r.to) })
			if resolved && !resolves && (before[j].to.Namespace != "" || !before[j].hasNamespace) {
				found.addStale(i, doc, r)
			}
		}
	}
	for i := range found.list { // a prefix, a suffix and a hash all rename, whichever file holds the objects
		found.list[i].Traits = s.traitsBut("rename", "generator", "List")
	}
	return found.list
}

func inDefault(id manifest.ID) manifest.ID {
	if id.Namespace == "" || isClusterScoped(id.Kind) {
		id.Namespace = "default"
	}
	return id
}

func (c *collector) addStale(i int, doc any, r reference) {
	filter := fmt.Sprintf("@.kind==%s && @.metadata.name==%s", quoted(r.to.Kind), jsonPath(i, r.at))
	if r.hasNamespace {
		filter += " && @.metadata.namespace==" + jsonPath(i, append(slices.Clone(r.at[:len(r.at)-1]), manifest.Step{Key: "namespace"}))
	}
	c.add(fmt.Sprintf("a reference to %s goes stale in %s", r.to.Kind, r.field),
		fmt.Sprintf("%s\n  %s names %s, which is not in the output", manifest.Identify(doc), r.at, r.to),
		equals("$[?"+filter+"].kind", r.to.Kind))
}
