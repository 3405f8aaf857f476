# Serving replicas on the starter model. Needs no store, secret or custom resource.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - deployment.yaml
  - services.yaml
  - scaling.yaml
  - network-policy.yaml
