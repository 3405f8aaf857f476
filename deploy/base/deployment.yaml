apiVersion: apps/v1
kind: Deployment
metadata:
  name: rnago
  labels: {app.kubernetes.io/name: rnago, app.kubernetes.io/component: server}
spec:
  # The autoscaler owns the number of replicas.
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  minReadySeconds: 5
  selector:
    matchLabels: {app.kubernetes.io/name: rnago, app.kubernetes.io/component: server}
  template:
    metadata:
      labels: {app.kubernetes.io/name: rnago, app.kubernetes.io/component: server}
      annotations: {prometheus.io/scrape: "true", prometheus.io/port: "9090"}
    spec:
      # Longer than the shutdown delay and timeout together.
      terminationGracePeriodSeconds: 35
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        fsGroup: 65532
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: rnago, app.kubernetes.io/component: server}
      containers:
        - name: rnago
          image: rnago
          imagePullPolicy: IfNotPresent
          args:
            - serve
            - --listen=:50051
            - --http-listen=:8080
            - --health-listen=:8081
            - --metrics-listen=:9090
            - --shutdown-delay=10s
            - --shutdown-timeout=20s
          env:
            - {name: GOMEMLIMIT, value: 1300MiB}
          ports:
            - {name: grpc, containerPort: 50051}
            - {name: http, containerPort: 8080}
            - {name: health, containerPort: 8081}
            - {name: metrics, containerPort: 9090}
          readinessProbe:
            grpc: {port: 8081}
            periodSeconds: 2
            timeoutSeconds: 2
          livenessProbe:
            grpc: {port: 8081, service: liveness}
            timeoutSeconds: 5
          resources:
            # Enough for a swap, which holds two models, under overload; see docs/runbook.md.
            requests: {cpu: 500m, memory: 1Gi}
            limits: {memory: 1536Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
