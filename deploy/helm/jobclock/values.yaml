image:
  # Where you pushed the image. The release workflow writes its own registry here.
  repository: jobclock
  # Empty means the chart's appVersion.
  tag: ""
  # As sha256:HEX. It takes the place of the tag.
  digest: ""
  pullPolicy: IfNotPresent
  pullSecrets: []

# This cluster's name in the log, the API and the metrics. Do not change it once the log has records.
cluster: default

# Namespaces to record. Empty means all. With a list, jobclock gets rights in those namespaces only.
namespaces: []

# How long a stall lasts before it surfaces, such as 10m. Empty means each workload's own, or else 5m.
grace: ""

events:
  # Publish Kubernetes Events on workloads.
  enabled: true

pause:
  # Raise native deadlines by the time that their workloads wait.
  enabled: false
  # Say what would be paused, and grant no right to do it. It needs no `enabled`.
  dryRun: false
  # Empty means every recorded namespace. With a list, write rights are granted there only.
  namespaces: []
  # The most deadlines changed in a minute.
  rate: 600
  # The most that one workload is given back.
  max: 24h

enforce:
  # Stop workloads whose own jobclock.dev/timeout or jobclock.dev/max-wait has run out.
  enabled: false
  # Say what would be stopped, and grant no right to do it. It needs no `enabled`.
  dryRun: false
  # Empty means every recorded namespace. With a list, write rights are granted there only.
  namespaces: []
  # The most workloads stopped in a minute.
  rate: 10
  # Also stop by a limit that is set on a CronJob or a Namespace.
  inherited: false

notify:
  # A Secret whose key `url` is a webhook, such as Slack's. With it, warnings and verdicts are posted there.
  secretName: ""
  # Labels of the workload to add to each post.
  labels: []
  # Where people open the page, for a link in each post.
  pageUrl: ""

metrics:
  # What to split metrics by: namespace, queue, cluster-queue, kind or label:KEY. The metrics port asks for no token.
  labels: []
  # The most label sets. Further workloads share one more.
  labelSets: 200

kafka:
  # kafka://HOST:PORT/TOPIC. With it, the pods have no volume, and `retention` and `persistence` do not apply.
  log: ""
  # They share the topic's partitions, and elect one of them to record this cluster.
  replicas: 2
  # Only record this cluster, for engines that run elsewhere. There is then no API, page or metrics here.
  recordOnly: false
  # A Secret whose keys are KAFKA_USERNAME, KAFKA_PASSWORD, KAFKA_TLS_CA and so on.
  secretName: ""

retention:
  # Delete workloads that ended longer ago. Empty keeps them. On Kafka the log itself stays.
  age: 90d
  # Delete the oldest workloads above this size of log. Caches come on top: keep it under a third of the volume.
  size: 6Gi

persistence:
  # Raise it to grow the volume, if the storage class allows expansion.
  size: 20Gi
  # Only for tools that render the chart with no cluster, as Argo CD does: when you raise `size`, put the first one here.
  initialSize: ""
  # Empty means the default class. It must honour fsync and file locks.
  storageClass: ""

service:
  type: ClusterIP
  port: 8080
  annotations: {}

tls:
  # A kubernetes.io/tls Secret for the API's port. Empty means a certificate that the chart makes itself.
  secretName: ""
  # DNS names for the chart's own certificate, beside those of the Service and localhost.
  extraNames: []
  # Serve the API without TLS. Callers' tokens then cross the pod network in the clear, unless a mesh encrypts it.
  plainHttp: false

networkPolicy:
  enabled: false
  # NetworkPolicy peers that may reach the API, and the metrics. Empty means the pods of the release's namespace.
  apiFrom: []
  metricsFrom: []
  # NetworkPolicy egress rules. Empty leaves egress open. Allow DNS, the API server, and any broker or webhook.
  egress: []

serviceAccount:
  create: true
  # Empty means the release's full name.
  name: ""
  annotations: {}

rbac:
  create: true

monitoring:
  # These two need the Prometheus Operator's CRDs. Without it, load files/alerts.yaml yourself.
  serviceMonitor: false
  prometheusRule: false
  # Labels by which your Prometheus selects them.
  labels: {}
  # A ConfigMap for Grafana's dashboard sidecar.
  dashboard: false

resources:
  requests: { cpu: 200m, memory: 512Mi }
  limits: { memory: 2Gi }

podSecurityContext:
  runAsNonRoot: true
  runAsUser: 65532
  runAsGroup: 65532
  fsGroup: 65532
  fsGroupChangePolicy: OnRootMismatch
  seccompProfile: { type: RuntimeDefault }

# debug, info, warn or error.
logLevel: info
extraArgs: []
extraEnv: []
podAnnotations: {}
podLabels: {}
priorityClassName: ""
nodeSelector: {}
tolerations: []
affinity: {}
