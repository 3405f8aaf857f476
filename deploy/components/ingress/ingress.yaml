apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: rnago
  labels: {app.kubernetes.io/name: rnago}
  annotations:
    haproxy.org/server-proto: h2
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
