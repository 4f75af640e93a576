{{- $policy := .Values.networkPolicy | default dict }}
{{- if $policy.enabled }}
{{- $ownNamespace := list (dict "podSelector" dict) }}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {{- include "jobclock.metadata" . | nindent 2 }}
spec:
  podSelector:
    matchLabels: {{- include "jobclock.selector" . | nindent 6 }}
  policyTypes: [Ingress{{ if $policy.egress }}, Egress{{ end }}]
  {{- if not .Values.kafka.recordOnly }}
  ingress:
    - ports: [{ port: api }]
      from: {{- $policy.apiFrom | default $ownNamespace | toYaml | nindent 8 }}
    - ports: [{ port: metrics }]
      from: {{- $policy.metricsFrom | default $ownNamespace | toYaml | nindent 8 }}
  {{- end }}
  {{- with $policy.egress }}
  egress: {{- toYaml . | nindent 4 }}
  {{- end }}
{{- end }}
