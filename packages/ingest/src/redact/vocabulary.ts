/**
 * The words that anonymizing leaves alone: those of Kubernetes' and the operators' own messages, which the engine reads
 * and a person needs to follow the story. A test holds every recording to the same ledger without the others.
 */
export const VOCABULARY = new Set(
  `a aborted aborting about absent accelerator access accommodate account action activated active add address
  addresses admission admit admitted affinity after against agent ago all allocate allocated allowed already always
  amazonaws amd amounts an and annotation annually another answer anti any apache api apiserver app application
  apply applying approval apps appwrappers apr arch are argoproj as assign assigned at attach attempt attempts aug
  auth authentication authority authorization autoscaler available aws azure back backoff baseline basic batch be
  because been before being below bind binding blocked borrowing bound box busy by bytes calling can cancelling
  cannot capacity case certificate change check checkpoint checks claim claims class client cloud cloudsql cluster
  clusterqueue clusterqueues code codeflare cohort com combined coming complete completed completing completion
  completions compressed concurrency condition conditions config configmap configured conflict connect connection
  considered constraint constraints consul container containers content context control controller cordon cordoned
  could couldn count cpu crash create created creating creation credentials critical cron cronjobs current daily
  damaged daprd database dataplane deactivated deadline deallocate deallocation dec declared default delay delete
  deleted deleting deletion denied deployed deployment desc dev device devices dial did didn dir disk disruption do
  does doesn down download dra driver due during dynamic eks eligible empty end ending enforced enough enqueue envoy
  ephemeral err error etc event events every evict evicted evicting eviction exceed exceeded exceeding exceeds exec
  execute execution executor executors exhausted exist existent existing exists exit expected expire expired explain
  expressions extended fail failed failing failure failures fair false features feb filtered finalizer finally find
  finish finished first fit fits flavor flavors for forbid forbidden format found free fri from full gang gate gated
  gates gave gcsfuse gib gke gone google gpu gpus grace group gt had handshake has have head headless healthy held
  helpful higher history hold host hostname hourly http https hyper i if image images immediate in inactive
  including incoming incompatible incomplete index indexed indexes information init initialized initializer
  initializing inqueue inspect instance insufficient invalid io ip is istio it its jan jaxjob job jobclock jobs
  jobset jobsets jul jun k8s karpenter kept key killing kube kubeflow kubelet kubernetes kueue kuma label labels
  lacking latest launcher least left limit limited limits linkerd linux list listed local localqueue localqueues
  located lock log longer looking lookup loop lose lost low lt machine main managed manager manifest manifests many
  map mar mark marking master match matched matching max maximal maximum may medium memory messages met mib midnight
  millis minimum missing mode mon monthly more mount mpijob ms multi multikueue must mutex name named namespace
  namespaces needed neighbours network never new nil no node nodeclaim nodepool nodepools nodes nominated non not
  note notin nov number nvcre nvidia o object oct of off offering on once one only oomkilled or order org origin os
  other out outcome outside overused owner paddle parse partial passed path pause paused peer pending per persistent
  persistentvolume persistentvolumeclaim persistentvolumeclaims phase pipeline pipelineruns place placement plane
  platform plugin pod podgroup podgroups pods podset podsets policy port ports possibly postponed potential pre
  preempted preemptee preempting preemption preemptor prefer prefilter prepare present pressure previously prior
  prioritization priority privileged process processing product progress provide provisioned proxy publish pull
  pulled pulling pv pvc qps quantity queue queued queues queuing quota range rate ratio ray raycluster rayclusters
  rayjob rayjobs re reached reaching read readiness ready reallocated reason reclamation recorder reference
  references refusal refused region registry reject rejected release released relist repeated replica replicated
  replicatedjob repository request requested requests requeued required requirements reservation reserved reset
  resetting resolve resource resourceclaim resourceclaims resourcequotas resources response restart restarting
  restarts restricted result resume resumed resuming retries retry retrying return role root route rpc rule rules
  run running runtime s same sand sandbox sat satisfied satisfy saw scale schedulable schedule scheduled scheduler
  scheduling seconds secret security selector semaphore sep server service serviceaccount set setup sharing short
  should sidecar signature signed sigs silent similar since size skip sku slot small space spark sparkapplications
  sparkclusters sparkoperator spec specified specify spread sql stall start started starting state stateful
  statefulset statefulsets status step stick still stop stopped stopping storage strategy submission submitted
  submitter succeeded success successful successfully such sun supervisor suspend suspended suspending t table tag
  taint tainted taints target task taskruns tasks tcp tekton template terminated terminating terms tfjob than that
  the this threshold throttled thu time timed timeout timeouts times tls to tolerate tolerations too toomanyrequests
  topology torch total tpu trainer trainjob trainjobs trigger triggered true trying tue type tz uid unable
  unallocated unauthorized unavailable unbound unfit ungated unhealthy unknown unmatched unmounted unpack
  unreachable unready unschedulable unsuitable until untolerated unused up update updated usable usage use used user
  using utc v1 v2 validate validating validation vault version victims violates volcano volume volumes wait waiting
  was watch webhook wed weekly were when which while will with withholding within without worker workers workflow
  workflows workload workloads wrapper write x xgboost yearly yet zone`.split(/\s+/),
);
