# A route from outside that balances each gRPC call, not each connection.
# Needs the Gateway API, 1.1 or later, and a controller for it.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - gateway.yaml
