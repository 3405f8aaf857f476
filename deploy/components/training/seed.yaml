# Gives an empty store the starter model, and leaves any other alone.
apiVersion: batch/v1
kind: Job
metadata:
  name: rnago-seed
  labels: {app.kubernetes.io/name: rnago, app.kubernetes.io/component: seed}
spec:
  ttlSecondsAfterFinished: 600
  template:
    metadata:
      labels: {app.kubernetes.io/name: rnago, app.kubernetes.io/component: seed}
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
      containers:
        - name: rnago
          image: rnago
          imagePullPolicy: IfNotPresent
          args: [store, copy, --if-empty, "--store=$(RNAGO_STORE)"]
          resources:
            requests: {cpu: 100m, memory: 512Mi}
            limits: {memory: 1Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
