# The kind and name are ignored: the kustomization's target chooses what is patched.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: any
spec:
  template:
    spec:
      containers:
        - name: rnago
          envFrom: [{configMapRef: {name: rnago-store}}]
          volumeMounts: [{name: store, mountPath: /var/lib/rnago/store}]
      volumes:
        - {name: store, persistentVolumeClaim: {claimName: rnago-store}}
