groups:
  # These keep the labels that --metrics-label adds, so that Alertmanager can route by them.
  - name: jobclock.workloads
    rules:
      - alert: JobclockWorkloadsStalled
        expr: max without (instance, pod) (jobclock_surfaced_stalls) > 0
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "{{ $value }} workloads in {{ $labels.cluster }} are blocked past their grace"
          description: "The scheduler's words are in: kubectl get events -A --field-selector reason=WorkloadSchedulingBlocked"
      - alert: JobclockWorkloadsStuck
        expr: max without (instance, pod) (jobclock_stuck_workloads) > 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $value }} workloads in {{ $labels.cluster }} have a place and cannot start"
          description: "The image, Secret or volume is in: kubectl get events -A --field-selector reason=WorkloadStuck"
      - alert: JobclockDeadlinesAtRisk
        expr: max without (instance, pod) (jobclock_deadlines_at_risk) > 0
        for: 1m
        labels: { severity: warning }
        annotations:
          summary: "{{ $value }} workloads in {{ $labels.cluster }} have spent half of their deadline waiting"
          description: "The time of each kill is in: kubectl get events -A --field-selector reason=DeadlineAtRisk"
      - alert: JobclockIdleGpus
        expr: max without (instance, pod) (min_over_time(jobclock_idle_gpus[30m])) > 0
        for: 30m
        labels: { severity: info }
        annotations:
          summary: "{{ $value }} GPUs in {{ $labels.cluster }} are held by workloads that cannot run"
          description: "The page names the rank that holds each gang up."
  - name: jobclock.service
    rules:
      - alert: JobclockDown
        expr: absent(up{job="jobclock"} == 1)
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: jobclock is not running, or not scraped
          description: "Time that nobody records is unknown in every ledger. No Event is published and no timeout enforced."
      - alert: JobclockBlind
        # Blind in the eyes of every replica, since one that has just started may not have heard a tick yet.
        expr: |
          max by (cluster, kind, reason) (jobclock_unseen_kinds == 1)
          and on (cluster) min by (cluster) (jobclock_cluster_health{state="blind"}) == 1
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "jobclock cannot see {{ $labels.cluster }}: {{ $labels.reason }}"
          description: "No stall is reported and no deadline paused or enforced. /api/status and the pod's log say more."
      - alert: JobclockKindsUnseen
        expr: |
          max by (cluster, kind, reason) (jobclock_unseen_kinds == 1)
          and on (cluster) min by (cluster) (jobclock_cluster_health{state="degraded"}) == 1
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "jobclock cannot see {{ $labels.kind }} in {{ $labels.cluster }}: {{ $labels.reason }}"
          description: "What depends on that kind is unknown. The pod's log names the missing right, or the error."
      - alert: JobclockStandingDown
        expr: sum by (cluster, action, doubt) (increase(jobclock_stand_downs_total[5m])) > 0
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: "jobclock lacks the proof to {{ $labels.action }} in {{ $labels.cluster }}: {{ $labels.doubt }}"
          description: "Deadlines are not paused, or limits not enforced. The pod's log names each workload, and why."
      - alert: JobclockIngestLagging
        expr: max by (cluster) (jobclock_ingest_lag_seconds) > 60
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "jobclock's view of {{ $labels.cluster }} is {{ $value | humanizeDuration }} old"
          description: "A watch is failing or the log cannot be written. The pod's log says which."
      - alert: JobclockFrequentGaps
        expr: max by (cluster) (increase(jobclock_gaps_total[1h])) > 20
        for: 15m
        labels: { severity: info }
        annotations:
          summary: "jobclock keeps losing its watches on {{ $labels.cluster }}"
          description: "Each gap can leave time unknown. Look at the API server's load, and at jobclock's CPU."
      - alert: JobclockDiskFilling
        expr: |
          jobclock_disk_free_bytes / jobclock_disk_size_bytes < 0.1
          or (
            predict_linear(jobclock_disk_free_bytes[6h], 86400) < 0
            and jobclock_disk_free_bytes / jobclock_disk_size_bytes < 0.4
          )
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: jobclock's volume is nearly full, or will be within a day
          description: "Recording stops on a full disk. Grow the volume or lower the retention."
