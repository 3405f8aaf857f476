apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: rnago-sources
  labels: {app.kubernetes.io/name: rnago}
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests: {storage: 20Gi}
---
# Fills the volume. It is deleted when done, so the next apply refreshes the sources.
apiVersion: batch/v1
kind: Job
metadata:
  name: rnago-fetch
  labels: {app.kubernetes.io/name: rnago, app.kubernetes.io/component: fetch}
spec:
  backoffLimit: 2
  ttlSecondsAfterFinished: 3600
  template:
    metadata:
      labels: {app.kubernetes.io/name: rnago, app.kubernetes.io/component: fetch}
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        fsGroup: 65532
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      # The volume attaches to one node, the trainer's.
      affinity:
        podAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - topologyKey: kubernetes.io/hostname
              labelSelector:
                matchLabels: {app.kubernetes.io/name: rnago, app.kubernetes.io/component: trainer}
      containers:
        - name: rnago
          image: rnago
          imagePullPolicy: IfNotPresent
          args: [fetch, /var/lib/rnago/sources]
          resources:
            requests: {cpu: 100m, memory: 256Mi}
            limits: {memory: 1Gi}
          volumeMounts:
            - {name: sources, mountPath: /var/lib/rnago/sources}
            - {name: tmp, mountPath: /tmp}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
      volumes:
        - {name: sources, persistentVolumeClaim: {claimName: rnago-sources}}
        - {name: tmp, emptyDir: {}}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: rnago-fetch
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: rnago, app.kubernetes.io/component: fetch}
  policyTypes: [Egress]
  egress:
    - ports: [{port: 53, protocol: UDP}, {port: 53}, {port: 80}, {port: 443}]
