{{- if and (include "jobclock.tlsSecret" .) (not .Values.tls.secretName) }}
{{- $name := include "jobclock.name" . }}
{{- $namespace := .Release.Namespace }}
{{- $service := printf "%s.%s.svc" $name $namespace }}
{{- /* localhost is for kubectl port-forward. */}}
{{- $names := list $name (printf "%s.%s" $name $namespace) $service (printf "%s.cluster.local" $service) "localhost" }}
{{- $names = concat $names (.Values.tls.extraNames | default list) }}

{{- /* An upgrade keeps the certificate, which callers have come to trust, unless its names have changed. */}}
{{- $live := lookup "v1" "Secret" $namespace (include "jobclock.tlsSecret" .) }}
{{- $data := $live.data }}
{{- if ne (dig "metadata" "annotations" "jobclock.dev/names" "" $live) (join "," $names) }}
{{- /* The authority's key is stored nowhere, so trusting it means trusting this one certificate. */}}
{{- $authority := genCA (printf "%s authority" $name) 3650 }}
{{- $certificate := genSignedCert $name (list "127.0.0.1" "::1") $names 3650 $authority }}
{{- $data = dict "ca.crt" (b64enc $authority.Cert) "tls.crt" (b64enc $certificate.Cert) "tls.key" (b64enc $certificate.Key) }}
{{- end }}
apiVersion: v1
kind: Secret
type: kubernetes.io/tls
metadata:
  name: {{ include "jobclock.tlsSecret" . }}
  namespace: {{ $namespace | quote }}
  labels: {{- include "jobclock.labels" . | nindent 4 }}
  annotations:
    jobclock.dev/names: {{ join "," $names | quote }}
data: {{- toYaml $data | nindent 2 }}
---
# Apart from the key, so that a caller can verify the service with no right to read Secrets.
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ $name }}-ca
  namespace: {{ $namespace | quote }}
  labels: {{- include "jobclock.labels" . | nindent 4 }}
data:
  ca.crt: {{ get $data "ca.crt" | b64dec | quote }}
{{- end }}
