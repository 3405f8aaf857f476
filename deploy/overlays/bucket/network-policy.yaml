# DNS and the bucket. Change the last port if yours is not served on 443.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: rnago-bucket
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: rnago}
  policyTypes: [Egress]
  egress:
    - ports: [{port: 53, protocol: UDP}, {port: 53}, {port: 443}]
