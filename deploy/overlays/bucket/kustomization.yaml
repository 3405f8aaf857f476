# Models in an S3 bucket. Needs two Secrets of AWS_ variables: rnago-bucket-read
# for the replicas and rnago-bucket-write for the trainer and the seed Job.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../../base
  - network-policy.yaml
components:
  - ../../components/training
configMapGenerator:
  - name: rnago-store
    literals:
      - RNAGO_STORE=s3://rnago/store
      - AWS_REGION=us-east-1
      - AWS_EC2_METADATA_DISABLED=true
patches:
  - target: {labelSelector: "app.kubernetes.io/component=server"}
    patch: |-
      - op: add
        path: /spec/template/spec/containers/0/envFrom
        value: [{configMapRef: {name: rnago-store}}, {secretRef: {name: rnago-bucket-read}}]
  - target: {labelSelector: "app.kubernetes.io/component in (trainer,seed)"}
    patch: |-
      - op: add
        path: /spec/template/spec/containers/0/envFrom
        value: [{configMapRef: {name: rnago-store}}, {secretRef: {name: rnago-bucket-write}}]
