apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: rnago
  labels: {app.kubernetes.io/name: rnago}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: rnago}
  minReplicas: 3
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 80}
  behavior:
    # Warming a new model is a burst of CPU that calls for no more replicas.
    scaleUp: {stabilizationWindowSeconds: 60}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: rnago
  labels: {app.kubernetes.io/name: rnago}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/name: rnago, app.kubernetes.io/component: server}
