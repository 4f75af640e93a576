{{- if not .Values.kafka.recordOnly }}
apiVersion: v1
kind: Service
metadata:
  {{- include "jobclock.metadata" . | nindent 2 }}
  annotations: {{- toYaml .Values.service.annotations | nindent 4 }}
spec:
  type: {{ .Values.service.type }}
  selector: {{- include "jobclock.selector" . | nindent 4 }}
  ports:
    - name: api
      port: {{ .Values.service.port }}
      targetPort: api
      appProtocol: {{ include "jobclock.scheme" . }}
---
# Apart from the API, so that exposing that does not expose the port that asks for no token.
apiVersion: v1
kind: Service
metadata:
  name: {{ include "jobclock.name" . }}-metrics
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- include "jobclock.labels" . | nindent 4 }}
    app.kubernetes.io/component: metrics
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: {{- include "jobclock.selector" . | nindent 4 }}
  ports:
    - { name: metrics, port: 9090, targetPort: metrics }
{{- end }}
