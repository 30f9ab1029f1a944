key-headers: [X-Once]
retry-helpers:
  - {func: example.com/fixtures/declared/platform.Persist, attempts: 4, jitter: true}
  - {func: example.com/fixtures/declared/platform.Policy.Do, attempts: 2}
clients:
  - {func: example.com/fixtures/declared/platform.Mailer, attempts: 5}
read-only-posts: [/v1/estimates, example.com/fixtures/declared.Appraise]
connections:
  - {func: example.com/fixtures/declared/platform.Dial, adds-deadline: true}
  - {func: example.com/fixtures/declared/platform.Client, adds-deadline: true, adds-key: true}
  - {func: example.com/fixtures/declared/platform.Transport, adds-key: true}
  - {func: net/http.DefaultClient, adds-deadline: true}
