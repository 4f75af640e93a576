{{- if .Values.serviceAccount.create }}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ include "jobclock.serviceAccount" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "jobclock.labels" . | nindent 4 }}
  annotations: {{- toYaml .Values.serviceAccount.annotations | nindent 4 }}
{{- end }}

{{- if .Values.rbac.create }}
{{- $kinds := .Files.Get "files/kinds.yaml" | fromYaml }}

{{- $rules := list }}
{{- range $group, $resources := $kinds.readClusterWide }}
{{- $rules = append $rules (dict "apiGroups" (list $group) "resources" $resources "verbs" (list "list" "watch")) }}
{{- end }}
{{- if not .Values.kafka.recordOnly }}
{{- $rules = append $rules (dict "apiGroups" (list "authentication.k8s.io") "resources" (list "tokenreviews") "verbs" (list "create")) }}
{{- $rules = append $rules (dict "apiGroups" (list "authorization.k8s.io") "resources" (list "subjectaccessreviews") "verbs" (list "create")) }}
{{- end }}
{{- include "jobclock.grant" (dict "root" . "purpose" "cluster" "rules" $rules) }}

{{- if .Values.kafka.log }}
{{- $rules = list (dict "apiGroups" (list "coordination.k8s.io") "resources" (list "leases") "verbs" (list "get" "create" "update")) }}
{{- include "jobclock.grant" (dict "root" . "purpose" "elect" "rules" $rules "namespaces" (list .Release.Namespace)) }}
{{- end }}

{{- $rules = list }}
{{- range $group, $resources := $kinds.read }}
{{- $rules = append $rules (dict "apiGroups" (list $group) "resources" $resources "verbs" (list "get" "list" "watch")) }}
{{- end }}
{{- if .Values.events.enabled }}
{{- $rules = append $rules (dict "apiGroups" (list "") "resources" (list "events") "verbs" (list "create" "patch")) }}
{{- end }}
{{- include "jobclock.grant" (dict "root" . "purpose" "record" "rules" $rules "namespaces" .Values.namespaces) }}

{{- range $feature, $patched := dict "enforce" $kinds.stop "pause" $kinds.pause }}
{{- $values := get $.Values $feature | default dict }}
{{- if and $values.enabled (not $values.dryRun) }}
{{- $rules = list }}
{{- range $group, $resources := $patched }}
{{- $rules = append $rules (dict "apiGroups" (list $group) "resources" $resources "verbs" (list "patch")) }}
{{- end }}
{{- $namespaces := $values.namespaces | default $.Values.namespaces }}
{{- include "jobclock.grant" (dict "root" $ "purpose" $feature "rules" $rules "namespaces" $namespaces) }}
{{- end }}
{{- end }}
{{- end }}
