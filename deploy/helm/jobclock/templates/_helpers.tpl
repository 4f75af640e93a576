{{/* 52 characters leave room for the revision hash that a StatefulSet adds to its pods' labels. */}}
{{- define "jobclock.name" -}}
{{- ternary .Release.Name (printf "%s-jobclock" .Release.Name) (contains "jobclock" .Release.Name) | trunc 52 | trimSuffix "-" -}}
{{- end }}

{{- define "jobclock.serviceAccount" -}}
{{- .Values.serviceAccount.name | default (include "jobclock.name" .) -}}
{{- end }}

{{- define "jobclock.selector" -}}
app.kubernetes.io/name: jobclock
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "jobclock.labels" -}}
{{ include "jobclock.selector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end }}

{{- define "jobclock.metadata" -}}
name: {{ include "jobclock.name" . }}
namespace: {{ .Release.Namespace | quote }}
labels:
  {{- include "jobclock.labels" . | nindent 2 }}
{{- end }}

{{- define "jobclock.image" -}}
{{- with .Values.image }}
{{- if .digest }}{{ .repository }}@{{ .digest }}{{ else }}{{ .repository }}:{{ .tag | default $.Chart.AppVersion }}{{ end }}
{{- end }}
{{- end }}

{{/* The Secret with the API's certificate. Empty where there is no API, or plain HTTP was asked for. */}}
{{- define "jobclock.tlsSecret" -}}
{{- if and .Values.tls.plainHttp .Values.tls.secretName }}{{ fail "give tls.plainHttp or tls.secretName, not both" }}{{ end }}
{{- if not (or .Values.kafka.recordOnly .Values.tls.plainHttp) }}
{{- .Values.tls.secretName | default (printf "%s-generated-tls" (include "jobclock.name" .)) }}
{{- end }}
{{- end }}

{{- define "jobclock.scheme" -}}
{{- ternary "http" "https" (empty (include "jobclock.tlsSecret" .)) }}
{{- end }}

{{- define "jobclock.claim" -}}
data-{{ include "jobclock.name" . }}-0
{{- end }}

{{/* The size of the log's claim, if it exists and this release does not own it. */}}
{{- define "jobclock.foreignClaimSize" -}}
{{- with lookup "v1" "PersistentVolumeClaim" .Release.Namespace (include "jobclock.claim" .) }}
{{- if ne (dig "metadata" "annotations" "meta.helm.sh/release-name" "" .) $.Release.Name }}{{ .spec.resources.requests.storage }}{{ end }}
{{- end }}
{{- end }}

{{/* The size in the StatefulSet's claim template, which has to stay what it was at the install. */}}
{{- define "jobclock.templateSize" -}}
{{- $live := lookup "apps/v1" "StatefulSet" .Release.Namespace (include "jobclock.name" .) }}
{{- with dig "spec" "volumeClaimTemplates" list $live }}{{ (first .).spec.resources.requests.storage }}
{{- else }}{{ .Values.persistence.initialSize | default .Values.persistence.size }}
{{- end }}
{{- end }}

{{/* What to record and what to do about it. */}}
{{- define "jobclock.recorderArgs" -}}
- {{ printf "--cluster=%s" .Values.cluster | quote }}
{{- range .Values.namespaces }}
- --namespace={{ . }}
{{- end }}
{{- if and .Values.kafka.recordOnly .Values.events.enabled }}
- --events
{{- else if not (or .Values.kafka.recordOnly .Values.events.enabled) }}
- --no-events
{{- end }}
{{- with .Values.pause }}
{{- if or .enabled .dryRun }}
- {{ ternary "--pause-dry-run" "--pause-deadlines" (not (empty .dryRun)) }}
{{- with .max }}
- --max-pause={{ . }}
{{- end }}
{{- include "jobclock.scopeArgs" (dict "root" $ "feature" "pause") }}
{{- end }}
{{- end }}
{{- with .Values.enforce }}
{{- if or .enabled .dryRun }}
- {{ ternary "--enforce-dry-run" "--enforce" .dryRun }}
{{- if .inherited }}
- --enforce-inherited
{{- end }}
{{- include "jobclock.scopeArgs" (dict "root" $ "feature" "enforce") }}
{{- end }}
{{- end }}
{{- with .Values.notify }}
{{- if .secretName }}
- --notify
- --notify-url-file=/notify/url
{{- range .labels }}
- {{ printf "--notify-label=%s" . | quote }}
{{- end }}
{{- with .pageUrl }}
- {{ printf "--page-url=%s" . | quote }}
{{- end }}
{{- end }}
{{- end }}
{{- end }}

{{/* The rate and the namespaces of `feature`, which is pause or enforce. */}}
{{- define "jobclock.scopeArgs" -}}
{{- $values := get .root.Values .feature }}
{{- with $values.rate }}
- --{{ $.feature }}-rate={{ . | int }}
{{- end }}
{{- range $values.namespaces }}
{{- if and $.root.Values.namespaces (not (has . $.root.Values.namespaces)) }}
{{- fail (printf "%s.namespaces has %s, which is not among the recorded namespaces" $.feature .) }}
{{- end }}
- --{{ $.feature }}-namespace={{ . }}
{{- end }}
{{- end }}

{{/*
Grants `rules` to the service account: in each of `namespaces`, or in the whole cluster if there are none.
The names carry the release's namespace, because they live outside it.
*/}}
{{- define "jobclock.grant" -}}
{{- $name := printf "%s:%s:%s" .root.Release.Namespace (include "jobclock.name" .root) .purpose }}
{{- range $namespace := .namespaces | default (list "") }}
{{- $kind := ternary "ClusterRole" "Role" (empty $namespace) }}
{{- $metadata := dict "name" $name "labels" (include "jobclock.labels" $.root | fromYaml) }}
{{- if $namespace }}{{ $_ := set $metadata "namespace" $namespace }}{{ end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}
metadata: {{- toYaml $metadata | nindent 2 }}
rules: {{- toYaml $.rules | nindent 2 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}Binding
metadata: {{- toYaml $metadata | nindent 2 }}
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: {{ $kind }}, name: {{ $name | quote }} }
subjects:
  - kind: ServiceAccount
    name: {{ include "jobclock.serviceAccount" $.root }}
    namespace: {{ $.root.Release.Namespace | quote }}
{{- end }}
{{- end }}
