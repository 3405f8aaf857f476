# The file system must support hard links, as NFS and CephFS do.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: rnago-store
  labels: {app.kubernetes.io/name: rnago}
spec:
  accessModes: [ReadWriteMany]
  resources:
    requests: {storage: 5Gi}
