{{- $kafka := .Values.kafka }}
{{- $tlsSecret := include "jobclock.tlsSecret" . }}
{{- if and $kafka.recordOnly (not $kafka.log) }}{{ fail "kafka.recordOnly needs kafka.log" }}{{ end }}
{{- $notifySecret := dig "notify" "secretName" "" .Values.AsMap }}
apiVersion: apps/v1
kind: StatefulSet
metadata: {{- include "jobclock.metadata" . | nindent 2 }}
spec:
  {{- if $kafka.log }}
  replicas: {{ $kafka.replicas }}
  podManagementPolicy: Parallel
  {{- else }}
  # A log on files has one writer.
  replicas: 1
  {{- end }}
  serviceName: {{ include "jobclock.name" . }}-metrics
  selector:
    matchLabels: {{- include "jobclock.selector" . | nindent 6 }}
  template:
    metadata:
      labels: {{- merge (include "jobclock.labels" . | fromYaml) .Values.podLabels | toYaml | nindent 8 }}
      annotations: {{- toYaml .Values.podAnnotations | nindent 8 }}
    spec:
      serviceAccountName: {{ include "jobclock.serviceAccount" . }}
      enableServiceLinks: false
      terminationGracePeriodSeconds: 60
      securityContext: {{- toYaml .Values.podSecurityContext | nindent 8 }}
      imagePullSecrets: {{- toYaml .Values.image.pullSecrets | nindent 8 }}
      priorityClassName: {{ .Values.priorityClassName | quote }}
      nodeSelector: {{- toYaml .Values.nodeSelector | nindent 8 }}
      tolerations: {{- toYaml .Values.tolerations | nindent 8 }}
      affinity: {{- toYaml .Values.affinity | nindent 8 }}
      containers:
        - name: jobclock
          image: {{ include "jobclock.image" . | quote }}
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          args:
            {{- if $kafka.recordOnly }}
            - record
            {{- else }}
            - serve
            - --listen=:8080
            - --metrics-listen=:9090
            - --log-level={{ .Values.logLevel }}
            {{- with .Values.metrics }}
            {{- if .labels }}
            - {{ printf "--metrics-label=%s" (join "," .labels) | quote }}
            {{- with .labelSets }}
            - --metrics-label-sets={{ . | int }}
            {{- end }}
            {{- end }}
            {{- end }}
            {{- end }}
            - {{ printf "--log=%s" ($kafka.log | default "/data/log") | quote }}
            {{- include "jobclock.recorderArgs" . | nindent 12 }}
            {{- with .Values.grace }}
            - --grace={{ . }}
            {{- end }}
            {{- with and (not $kafka.recordOnly) .Values.retention.age }}
            - --retain={{ . }}
            {{- end }}
            {{- with and (not $kafka.log) .Values.retention.size }}
            - --retain-size={{ . }}
            {{- end }}
            {{- if $tlsSecret }}
            - --tls-cert=/tls/tls.crt
            - --tls-key=/tls/tls.key
            {{- else if not $kafka.recordOnly }}
            - --plain-http
            {{- end }}
            {{- range .Values.extraArgs }}
            - {{ . | quote }}
            {{- end }}
          env: {{- toYaml .Values.extraEnv | nindent 12 }}
          {{- with $kafka.secretName }}
          envFrom:
            - secretRef: { name: {{ . | quote }} }
          {{- end }}
          {{- if not $kafka.recordOnly }}
          ports:
            - { name: api, containerPort: 8080 }
            - { name: metrics, containerPort: 9090 }
          # Health answers while the log is being read, so a long rebuild is not killed.
          startupProbe:
            httpGet: { path: /healthz, port: metrics }
            periodSeconds: 2
            timeoutSeconds: 5
            failureThreshold: 60
          livenessProbe:
            httpGet: { path: /healthz, port: metrics }
            periodSeconds: 20
            timeoutSeconds: 10
            failureThreshold: 6
          readinessProbe:
            httpGet: { path: /readyz, port: metrics }
            periodSeconds: 5
            timeoutSeconds: 5
          {{- end }}
          resources: {{- toYaml .Values.resources | nindent 12 }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            {{- if not $kafka.log }}
            - { name: data, mountPath: /data }
            {{- end }}
            - { name: tmp, mountPath: /tmp }
            {{- if $notifySecret }}
            - { name: notify, mountPath: /notify, readOnly: true }
            {{- end }}
            {{- if $tlsSecret }}
            - { name: tls, mountPath: /tls, readOnly: true }
            {{- end }}
      volumes:
        - { name: tmp, emptyDir: {} }
        {{- with $notifySecret }}
        - { name: notify, secret: { secretName: {{ . | quote }} } }
        {{- end }}
        {{- with $tlsSecret }}
        - { name: tls, secret: { secretName: {{ . | quote }} } }
        {{- end }}
  {{- if not $kafka.log }}
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        {{- with .Values.persistence.storageClass }}
        storageClassName: {{ . | quote }}
        {{- end }}
        resources:
          requests: { storage: {{ include "jobclock.templateSize" . | quote }} }
  {{- end }}
