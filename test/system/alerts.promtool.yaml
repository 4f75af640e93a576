rule_files: [../../deploy/helm/jobclock/files/alerts.yaml]
tests:
  - name: a healthy service raises nothing
    interval: 1m
    input_series:
      - { series: 'up{job="jobclock"}', values: 1x120 }
      - { series: 'jobclock_surfaced_stalls{cluster="a"}', values: 0x110 1x5 0x5 }
      - { series: 'jobclock_ingest_lag_seconds{cluster="a"}', values: 2x120 }
      - { series: 'jobclock_cluster_health{cluster="a",state="blind"}', values: 0x50 1 0x68 }
      - { series: 'jobclock_unseen_kinds{cluster="a",kind="*",reason="no-recorder"}', values: 0x50 1 0x68 }
      - { series: 'jobclock_gaps_total{cluster="a"}', values: 0x60 9x60 }
      - { series: jobclock_disk_free_bytes, values: 70x120 }
      - { series: jobclock_disk_size_bytes, values: 100x120 }
    promql_expr_test:
      - { expr: 'max_over_time(ALERTS{alertstate="firing"}[100m])', eval_time: 2h, exp_samples: [] }
  - name: each trouble raises its alert
    interval: 1m
    input_series:
      - { series: 'up{job="jobclock"}', values: 1x110 0x10 }
      - { series: 'jobclock_surfaced_stalls{cluster="a"}', values: 3x120 }
      - { series: 'jobclock_stuck_workloads{cluster="a",label_team="vision",pod="jobclock-0"}', values: 1x120 }
      - { series: 'jobclock_stuck_workloads{cluster="a",label_team="vision",pod="jobclock-1"}', values: 1x120 }
      - { series: 'jobclock_stand_downs_total{cluster="a",action="stop",doubt="view-behind"}', values: 0+1x120 }
      - { series: 'jobclock_deadlines_at_risk{cluster="a"}', values: 1x120 }
      - { series: 'jobclock_idle_gpus{cluster="a"}', values: 16x120 }
      - { series: 'jobclock_ingest_lag_seconds{cluster="a"}', values: 0+60x120 }
      - { series: 'jobclock_cluster_health{cluster="a",state="blind"}', values: 1x120 }
      - { series: 'jobclock_unseen_kinds{cluster="a",kind="*",reason="unauthorized"}', values: 1x120 }
      - { series: 'jobclock_cluster_health{cluster="b",state="degraded"}', values: 1x120 }
      - { series: 'jobclock_unseen_kinds{cluster="b",kind="Event",reason="forbidden"}', values: 1x120 }
      - { series: 'jobclock_gaps_total{cluster="a"}', values: 0+1x120 }
      - { series: jobclock_disk_free_bytes, values: 400-1x120 }
      - { series: jobclock_disk_size_bytes, values: 1000x120 }
    promql_expr_test:
      - expr: count(ALERTS{alertstate="firing"})
        eval_time: 2h
        exp_samples: [{ labels: "{}", value: 11 }]
      - expr: count(ALERTS{alertstate="firing",label_team="vision"})
        eval_time: 2h
        exp_samples: [{ labels: "{}", value: 1 }]
