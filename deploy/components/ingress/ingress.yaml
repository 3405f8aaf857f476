apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: rnago
  labels: {app.kubernetes.io/name: rnago}
  annotations:
    haproxy.org/server-proto: h2
    nginx.ingress.kubernetes.io/backend-protocol: GRPC
    # A batch is one long request of any size.
    nginx.ingress.kubernetes.io/proxy-body-size: "0"
    nginx.ingress.kubernetes.io/proxy-read-timeout: "3600"
    nginx.ingress.kubernetes.io/proxy-send-timeout: "3600"
spec:
  tls:
    - {hosts: [rnago.example.org], secretName: rnago-ingress-tls}
  rules:
    - host: rnago.example.org
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service: {name: rnago, port: {name: grpc}}
