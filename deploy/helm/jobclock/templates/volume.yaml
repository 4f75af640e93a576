{{- /*
A StatefulSet's claim template can never change, so the chart makes the claim itself, under the name that the
StatefulSet looks for. A larger persistence.size then grows it. One that Helm did not make is left alone.
*/}}
{{- if and (not .Values.kafka.log) (not (include "jobclock.foreignClaimSize" .)) }}
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: {{ include "jobclock.claim" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "jobclock.labels" . | nindent 4 }}
  annotations:
    # The log outlives the release.
    helm.sh/resource-policy: keep
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
spec:
  accessModes: [ReadWriteOnce]
  {{- with .Values.persistence.storageClass }}
  storageClassName: {{ . | quote }}
  {{- end }}
  resources:
    requests: { storage: {{ .Values.persistence.size | quote }} }
{{- end }}
