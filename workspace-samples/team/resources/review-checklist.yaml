title: Review policy
description: What a reviewer checks for one focus (correctness, security, performance or readability).
uri: policies://review/{focus}
mimeType: text/markdown
text: |
  # Reviewing for {{ focus }}

  {{ row.checks }}
  Block a change only for a problem that you can show with an example.
rowTitle: Reviewing for {{ focus }}
rowDescription: What a reviewer checks when the focus is {{ focus }}.
rows:
  - focus: correctness
    checks: |
      - Empty, repeated and very large inputs give the right result.
      - Every error is handled or passed on.
      - A test fails without the change.
  - focus: security
    checks: |
      - Input from outside never becomes part of a query, a command or a path.
      - Every request is checked against what its user may do.
      - Secrets stay out of logs and error messages.
  - focus: performance
    checks: |
      - No query or network call runs once for each row.
      - Lists are paged and caches are bounded.
      - A claim of speed comes with a measurement.
  - focus: readability
    checks: |
      - Names say what a thing is for.
      - A function does one job.
      - Comments say why.
