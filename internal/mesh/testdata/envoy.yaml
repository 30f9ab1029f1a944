static_resources:
  listeners:
    - filter_chains:
        - filters:
            - name: envoy.filters.network.http_connection_manager
              typed_config:
                route_config:
                  virtual_hosts:
                    - name: rest
                      domains: ["*"]
                      routes:
                        - match: {prefix: /shop.Search/}
                          route:
                            cluster: search
                            retry_policy: &patient
                              retry_on: unavailable
                              num_retries: 6
                        - match: {prefix: /}
                          route: {cluster: other}
                    - name: mail
                      domains: [mail, "mail:8080"]
                      retry_policy: {retry_on: 5xx}
                      routes:
                        - match: {path: /send}
                          route:
                            cluster: mail
                            timeout: 0s
                            retry_policy:
                              <<: *patient
                              num_retries: 2
                              per_try_timeout: {seconds: 1, nanos: 500000000}
                              retry_back_off: {base_interval: 1s, max_interval: 2s}
                        - match: {path: /drafts}
                          route: {cluster: mail, retry_policy: {num_retries: 4}}
                        - match: {prefix: /}
                          route: {cluster: mail}
