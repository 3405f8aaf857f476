# Needs the Secret rnago-admin, with token, tls.crt and tls.key: see docs/runbook.md.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: rnago-trainer
  labels: {app.kubernetes.io/name: rnago, app.kubernetes.io/component: trainer}
spec:
  # A store has one trainer.
  replicas: 1
  strategy: {type: Recreate}
  selector:
    matchLabels: {app.kubernetes.io/name: rnago, app.kubernetes.io/component: trainer}
  template:
    metadata:
      labels: {app.kubernetes.io/name: rnago, app.kubernetes.io/component: trainer}
      annotations: {prometheus.io/scrape: "true", prometheus.io/port: "9090"}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        fsGroup: 65532
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: rnago
          image: rnago
          imagePullPolicy: IfNotPresent
          args:
            - serve
            - --listen=127.0.0.1:50051
            - --health-listen=:8081
            - --metrics-listen=:9090
            - --admin-listen=:50052
            - --admin-token-file=/etc/rnago/admin/token
            - --admin-tls-cert=/etc/rnago/admin/tls.crt
            - --admin-tls-key=/etc/rnago/admin/tls.key
            - --sources=/var/lib/rnago/sources/sources.yaml
            - --shutdown-delay=0s
          ports:
            - {name: admin, containerPort: 50052}
            - {name: health, containerPort: 8081}
            - {name: metrics, containerPort: 9090}
          # Ready without a model, since it is the one that can make or restore one.
          readinessProbe:
            grpc: {port: 8081, service: liveness}
          livenessProbe:
            grpc: {port: 8081, service: liveness}
            timeoutSeconds: 5
          resources:
            requests: {cpu: "2", memory: 5Gi}
            limits: {memory: 5Gi}
          volumeMounts:
            - {name: admin, mountPath: /etc/rnago/admin, readOnly: true}
            - {name: sources, mountPath: /var/lib/rnago/sources, readOnly: true}
            - {name: tmp, mountPath: /tmp}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
      volumes:
        - {name: admin, secret: {secretName: rnago-admin}}
        - {name: sources, persistentVolumeClaim: {claimName: rnago-sources}}
        - {name: tmp, emptyDir: {}}
---
apiVersion: v1
kind: Service
metadata:
  name: rnago-admin
  labels: {app.kubernetes.io/name: rnago}
spec:
  selector: {app.kubernetes.io/name: rnago, app.kubernetes.io/component: trainer}
  ports:
    - {name: admin, port: 50052, targetPort: admin}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: rnago-admin
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: rnago, app.kubernetes.io/component: trainer}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchLabels: {rnago/admin: "true"}
      ports: [{port: admin}]
