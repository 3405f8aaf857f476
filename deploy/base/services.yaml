apiVersion: v1
kind: Service
metadata:
  name: rnago
  labels: {app.kubernetes.io/name: rnago}
spec:
  selector: {app.kubernetes.io/name: rnago, app.kubernetes.io/component: server}
  ports:
    - {name: grpc, port: 50051, targetPort: grpc, appProtocol: kubernetes.io/h2c}
    - {name: http, port: 8080, targetPort: http, appProtocol: http}
---
# For clients that balance each call themselves: dns:///rnago-headless:50051 with round_robin.
apiVersion: v1
kind: Service
metadata:
  name: rnago-headless
  labels: {app.kubernetes.io/name: rnago}
spec:
  clusterIP: None
  selector: {app.kubernetes.io/name: rnago, app.kubernetes.io/component: server}
  ports:
    - {name: grpc, port: 50051, targetPort: grpc, appProtocol: kubernetes.io/h2c}
