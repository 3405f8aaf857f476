# Models on a shared volume, which the replicas mount read-only.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../../base
  - claim.yaml
components:
  - ../../components/training
configMapGenerator:
  - name: rnago-store
    literals:
      - RNAGO_STORE=/var/lib/rnago/store
patches:
  - target: {labelSelector: "app.kubernetes.io/component in (server,trainer,seed)"}
    path: mount.yaml
  - target: {labelSelector: "app.kubernetes.io/component=server"}
    patch: |-
      - {op: add, path: /spec/template/spec/containers/0/volumeMounts/0/readOnly, value: true}
