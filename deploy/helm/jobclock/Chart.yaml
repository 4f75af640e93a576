apiVersion: v2
name: jobclock
description: Where a Kubernetes batch job's time went, what its deadline charged, and whether that was fair
type: application
version: 0.2.0
appVersion: 0.2.0
kubeVersion: ">=1.27.0-0"
keywords: [batch, jobs, deadlines, gpu, kueue]
annotations:
  artifacthub.io/license: Apache-2.0
