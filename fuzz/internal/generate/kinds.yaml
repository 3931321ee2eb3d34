# The objects that the generator writes. A key that ends in ~ is often left out, as are the elements
# of a list. A scalar that starts with = is filled in: see fill in objects.go. The first key of a list
# element identifies it.
parts:
  labels: {app: =word, tier~: =label}
  pod:
    containers: [=container, =container]
    initContainers~: [=container, =container]
    serviceAccountName~: =ref ServiceAccount
    imagePullSecrets~: [{name: =ref Secret}]
    nodeSelector~: {disk: =label}
    tolerations~: [{key: =word, operator: Exists}, {key: =word, value: =label}]
    securityContext~: {}
    priorityClassName~: =ref PriorityClass
    runtimeClassName~: =ref RuntimeClass
    topologySpreadConstraints~: [{topologyKey: =word, labelSelector: {matchLabels: =labels}}]
    volumes~:
    - {name: =word, configMap: {name: =ref ConfigMap}}
    - {name: =word, secret: {secretName: =ref Secret}}
    - {name: =word, emptyDir: {}}
    - {name: =word, persistentVolumeClaim: {claimName: =ref PersistentVolumeClaim}}
    - {name: =word, projected: {sources: [{configMap: {name: =ref ConfigMap}}, {secret: {name: =ref Secret}}]}}
    - {name: =word, image: {reference: =image}}
    - {name: =word, csi: {driver: =word, nodePublishSecretRef: {name: =ref Secret}}}
  container:
    name: =word
    image: =image
    args~: [=text, =text]
    ports~: [{containerPort: =port, name~: =word, protocol~: =protocol}, {containerPort: =port}]
    env~:
    - {name: =word, value: =text}
    - {name: =word, valueFrom: {configMapKeyRef: {name: =ref ConfigMap, key: a}}}
    - {name: =word, valueFrom: {secretKeyRef: {name: =ref Secret, key: a}}}
    envFrom~: [{configMapRef: {name: =ref ConfigMap}}, {secretRef: {name: =ref Secret}}]
    volumeMounts~: [{mountPath: =path, name: =word}, {mountPath: =path, name: =word}]
  template: {metadata: {labels: =labels, annotations~: {note: =text}, creationTimestamp~: null}, spec: =pod}
  workload: {selector: {matchLabels: =labels}, template: =template}
  rules: [{apiGroups: [""], resources: [=plural], verbs: [get], resourceNames~: [=word, =ref ConfigMap]}]
  subjects:
  - {name: =ref ServiceAccount, kind: ServiceAccount, namespace~: =namespace}
  - {name: =word, kind: User, apiGroup: rbac.authorization.k8s.io}
  data:
    a: =text
    b~: =text
    a.json~: '{"a": {"b": 1}, "c": [1, 2], "d": [{"name": "web", "e": "x"}, {"name": "db", "e": "y"}]}'
    a.yaml~: "a:\n  b: 1\nd:\n- name: web\n  e: x\n- name: db\n  e: z\n"
  metadata:
    labels~: =labels
    annotations~: {note: =text, example.com/owner~: =text}
    finalizers~: [=word, =word]

# A kind that is listed again is chosen more often.
kinds:
- &deployment
  apiVersion: apps/v1
  kind: Deployment
  spec: {replicas~: =count, strategy~: {type: RollingUpdate, rollingUpdate: {maxSurge: =count}}, selector: {matchLabels: =labels}, template: =template}
- *deployment
- &pod {apiVersion: v1, kind: Pod, spec: =pod}
- *pod
- *pod
- &configmap {apiVersion: v1, kind: ConfigMap, data: =data, binaryData~: {c: YQ==}}
- *configmap
- *configmap
- {apiVersion: v1, kind: Secret, type~: Opaque, data: {a: YQ==}, stringData~: =data}
- &service
  apiVersion: v1
  kind: Service
  spec: {selector~: =labels, ports: [{port: =port, name~: =word, protocol~: =protocol, targetPort~: =port}, {port: =port}]}
- *service
- apiVersion: apps/v1
  kind: StatefulSet
  spec:
    serviceName: =ref Service
    replicas~: =count
    selector: {matchLabels: =labels}
    template: =template
    volumeClaimTemplates~: [{metadata: {name: =word}, spec: {storageClassName: =ref StorageClass}}]
- {apiVersion: apps/v1, kind: DaemonSet, spec: =workload}
- {apiVersion: apps/v1, kind: ReplicaSet, spec: =workload}
- {apiVersion: batch/v1, kind: Job, spec: {template: =template}}
- {apiVersion: batch/v1, kind: CronJob, spec: {schedule: "* * * * *", jobTemplate: {spec: {template: =template}}}}
- {apiVersion: v1, kind: ServiceAccount, imagePullSecrets~: [{name: =ref Secret}], secrets~: [{name: =ref Secret}]}
- {apiVersion: v1, kind: PersistentVolumeClaim, spec: {storageClassName~: =ref StorageClass, volumeName~: =ref PersistentVolume, accessModes: [ReadWriteOnce]}}
- {apiVersion: v1, kind: PersistentVolume, spec: {storageClassName~: =ref StorageClass, accessModes: [ReadWriteOnce]}}
- {apiVersion: node.k8s.io/v1, kind: RuntimeClass, handler: =word}
- {apiVersion: policy/v1, kind: PodDisruptionBudget, spec: {minAvailable: =count, selector: {matchLabels: =labels}}}
- {apiVersion: v1, kind: Namespace}
- {apiVersion: storage.k8s.io/v1, kind: StorageClass, provisioner: =word}
- {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, value: =count}
- {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, rules: =rules}
- {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, rules: =rules}
- apiVersion: rbac.authorization.k8s.io/v1
  kind: RoleBinding
  roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: =ref Role}
  subjects: =subjects
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: =ref ClusterRole}
  subjects: =subjects
- apiVersion: networking.k8s.io/v1
  kind: Ingress
  spec:
    ingressClassName~: =ref IngressClass
    defaultBackend~: {service: {name: =ref Service}}
    tls~: [{secretName: =ref Secret}]
    rules: [{http: {paths: [{path: =path, pathType: Prefix, backend: {service: {name: =ref Service}}}]}}]
- {apiVersion: networking.k8s.io/v1, kind: IngressClass}
- apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  spec: {podSelector: {matchLabels~: =labels}, ingress~: [{from: [{podSelector: {}}]}]}
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: =ref Deployment}, maxReplicas: =count}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  webhooks: [{name: =word, clientConfig: {service: {name: =ref Service, namespace: =namespace}}}]
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingWebhookConfiguration
  webhooks: [{name: =word, clientConfig: {service: {name: =ref Service, namespace: =namespace}}}]
- {apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicy, spec: {failurePolicy: Fail}}
- {apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicyBinding, spec: {policyName: =ref ValidatingAdmissionPolicy}}
- {apiVersion: apiregistration.k8s.io/v1, kind: APIService, spec: {service: {name: =ref Service, namespace: =namespace}}}
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  spec: {group: example.com, names: {kind: Widget}, conversion~: {webhook: {clientConfig: {service: {name: =ref Service, namespace: =namespace}}}}}
- &widget {apiVersion: example.com/v1, kind: Widget, spec: =anything}
- *widget
- *widget
- apiVersion: example.com/v1
  kind: Widget
  spec: {settings: {name: =ref ConfigMap}, parts: [{name: =word, size: =scalar}, {name: =word, size: =scalar}], template~: =template}
- &lookalike {apiVersion: example.com/v1, kind: =kind, spec: =anything}
- *lookalike
