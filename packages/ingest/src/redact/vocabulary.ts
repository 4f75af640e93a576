/**
 * The words that anonymizing leaves alone: those of Kubernetes' and the operators' own messages, which the engine reads
 * and a person needs to follow the story. A word that is missing here only costs legibility.
 */
export const VOCABULARY = new Set(
  `a about accommodate action activated active add admission admitted affinity after all allocate allowed already an and
  annotation another anti any api apiserver app apply applying apps are as assign assigned at attach attempt attempts
  available back backoff batch be because been before bind binding bound busy by can cancelling cannot change claim
  claims cluster clusterqueue code combined complete completed completion completions condition config configmap
  conflict connect connection constraints container containers context control controller could couldn count cpu crash
  create created creating cron deactivated deadline deallocate declared default delete deleted deleting deletion denied
  deployment desc dial did didn disk do does download due during enough enqueue ephemeral err error event events evicted
  evicting eviction exceeded exceeding exceeds execute execution exist exists exit expected expired extended failed
  failure false finalizer find finished first fit flavor flavors for forbidden found free from gate gated gates gpu gpus
  group had has have head headless helpful host hostname http https image images immediate in inactive incoming
  incomplete index indexed indexes init initializer initializing insufficient instance invalid io is it job jobs jobset
  key killing kube kubeflow kubelet kubernetes kueue label labels launcher limit limited limits local localqueue located
  longer lookup loop lost low main managed manager manifest manifests marking match matching max maximum memory minimum
  missing more mount multikueue must name namespace needed never new no node nodes non not number of off on one only or
  out passed path pending persistent persistentvolumeclaim phase plane plugin pod pods policy ports preempted preemptee
  preemption preemptor present pressure previously prioritization priority provisioned pull pulling queue queued quota
  ray raycluster rayclusters rayjob reached ready reason reclamation reference refused rejected replica replicated
  request requested requests required reservation reserved resolve resource resources restart restarting resume resumed
  retry role root rpc rules run running s same saw schedule scheduled scheduler scheduling secret selector service set
  should sidecar similar since skip spec specified spread start started starting stateful statefulset status stopped
  stopping storage submitter succeeded success successful successfully such suspend suspended t taint taints tcp
  terminated than that the this time timed timeout to tolerate too topology trainer trainjob true type uid unable
  unauthorized unavailable unbound unknown unpack unreachable unready unschedulable until untolerated unused up update
  updated used utc victims volume volumes wait waiting was were when which while will with within worker workload
  accelerator amd com nvidia tpu arch os linux zone region k8s x sigs dev gang grace once exec seconds
  ago answer could damaged down error gone jobclock list listed log recorder relist silent version watch`.split(/\s+/),
);
