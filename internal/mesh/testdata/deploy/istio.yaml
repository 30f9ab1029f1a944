# Several documents, as in a rendered chart.
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: pay
  annotations:
    summary: "{{ $labels.pod }} is down"
---
apiVersion: networking.istio.io/v1
kind: VirtualService
metadata:
  name: pay
  namespace: prod
spec:
  hosts: [pay]
  http:
    - match:
        - uri: {prefix: /payouts}
          method: {exact: POST}
      route: &pay
        - destination: {host: pay}
      retries: {attempts: 0, perTryTimeout: 1s}
    - match:
        - uri: {prefix: /rates}
      route: *pay
      timeout: 20s
      retries:
        attempts: 3
        perTryTimeout: 2s
        retryOn: 5xx,reset
    - route: *pay
---
apiVersion: networking.istio.io/v1beta1
kind: VirtualService
metadata:
  name: cart
spec:
  hosts: [cart-service]
  http:
    - match:
        - headers:
            canary: {exact: "yes"}
      timeout: 1s
      retries: {attempts: 5}
    - timeout: 9s
      retries: {attempts: 1}
---
apiVersion: networking.istio.io/v1
kind: VirtualService
metadata:
  name: ingress
spec:
  hosts: ["*"]
  gateways: [public]
  http:
    - retries: {attempts: 9}
