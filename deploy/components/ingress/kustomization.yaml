# A route from outside that balances each gRPC call, not each connection.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - ingress.yaml
patches:
  # Traefik reads the backend's protocol from the Service.
  - patch: |-
      apiVersion: v1
      kind: Service
      metadata:
        name: rnago
        annotations: {traefik.ingress.kubernetes.io/service.serversscheme: h2c}
