# Closes every rnago pod, in both directions, except to scrapes from namespaces
# labelled rnago/metrics=true. The other policies open what is needed.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: rnago
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: rnago}
  policyTypes: [Ingress, Egress]
  ingress:
    - from:
        - namespaceSelector:
            matchLabels: {rnago/metrics: "true"}
      ports: [{port: metrics}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: rnago-callers
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: rnago, app.kubernetes.io/component: server}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector: {}
        - namespaceSelector:
            matchLabels: {rnago/callers: "true"}
      ports: [{port: grpc}, {port: http}]
