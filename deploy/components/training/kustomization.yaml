# The trainer and its Jobs. An overlay supplies the ConfigMap rnago-store, with RNAGO_STORE.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - trainer.yaml
  - sources.yaml
  - seed.yaml
