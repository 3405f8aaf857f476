# As the gateway component, for a cluster with HAProxy or Traefik and no Gateway API.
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
