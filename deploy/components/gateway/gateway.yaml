apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata:
  # No rnago label: a controller may copy it to the proxy's pods, which the network policies would then close.
  name: rnago
spec:
  gatewayClassName: example # one that `kubectl get gatewayclasses` lists
  listeners:
    - name: grpc
      hostname: rnago.example.org
      port: 443
      protocol: HTTPS
      tls:
        certificateRefs: [{name: rnago-ingress-tls}]
---
# The Service's appProtocol tells the gateway to speak HTTP/2 without TLS to the replicas.
apiVersion: gateway.networking.k8s.io/v1
kind: GRPCRoute
metadata:
  name: rnago
  labels: {app.kubernetes.io/name: rnago}
spec:
  parentRefs: [{name: rnago, sectionName: grpc}]
  rules:
    - backendRefs: [{name: rnago, port: 50051}]
