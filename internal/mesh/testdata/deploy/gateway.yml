apiVersion: v1
kind: List
items:
  - apiVersion: gateway.networking.k8s.io/v1
    kind: HTTPRoute
    metadata: {name: stock, namespace: prod}
    spec:
      parentRefs:
        - {group: "", kind: Service, name: stock}
      hostnames: [stock.example.com]
      rules:
        - timeouts: {request: 30s}
        - matches:
            - path: {type: PathPrefix, value: /items}
          retry: {attempts: 2, codes: [502, 503], backoff: 100ms}
          timeouts: {request: 10s, backendRequest: 2s}
        - matches:
            - path: {type: Exact, value: /items/all}
          retry: {codes: [503]}
          timeouts: {request: 0s}
