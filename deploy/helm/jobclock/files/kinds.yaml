# The kinds that jobclock reads, by API group. A test holds these lists to the engine's tables of kinds.
read:
  "": [pods, events, persistentvolumeclaims, resourcequotas]
  resource.k8s.io: [resourceclaims]
  batch: [jobs, cronjobs]
  apps: [statefulsets]
  kueue.x-k8s.io: [workloads, localqueues]
  jobset.x-k8s.io: [jobsets]
  trainer.kubeflow.org: [trainjobs]
  ray.io: [rayjobs, rayclusters]
  kubeflow.org: [pytorchjobs, tfjobs, mpijobs, xgboostjobs, paddlejobs, jaxjobs]
  spark.apache.org: [sparkapplications, sparkclusters]
  sparkoperator.k8s.io: [sparkapplications]
  batch.volcano.sh: [jobs]
  scheduling.volcano.sh: [podgroups]
  argoproj.io: [workflows]
  tekton.dev: [taskruns, pipelineruns]
  workload.codeflare.dev: [appwrappers]
  nvcre.nvidia.com: [jobs, workflows]
# Those that have no namespace. Without one of them, only the causes that need it are lost.
readClusterWide:
  "": [nodes, namespaces]
  kueue.x-k8s.io: [clusterqueues]
  scheduling.volcano.sh: [queues]
# Those with a deadline that can be raised.
pause:
  batch: [jobs]
  jobset.x-k8s.io: [jobsets]
  ray.io: [rayjobs]
  kubeflow.org: [pytorchjobs, tfjobs, xgboostjobs, paddlejobs, jaxjobs]
  spark.apache.org: [sparkapplications]
# Those that enforcement can stop.
stop:
  batch: [jobs]
  workload.codeflare.dev: [appwrappers]
  kueue.x-k8s.io: [workloads]
  jobset.x-k8s.io: [jobsets]
  trainer.kubeflow.org: [trainjobs]
  ray.io: [rayjobs]
  kubeflow.org: [pytorchjobs, tfjobs, mpijobs, xgboostjobs, paddlejobs, jaxjobs]
  sparkoperator.k8s.io: [sparkapplications]
