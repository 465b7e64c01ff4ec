title: Policy document
description: One of the team's standing policies, by its id.
uri: policies://documents/{id}
mimeType: text/markdown
text: |
  # {{ row.title }}

  {{ row.body }}
rowTitle: "{{ row.title }}"
rowDescription: "{{ row.summary }}"
rows:
  - id: on-call
    title: On-call policy
    summary: Severities, response times and when to escalate.
    body: |-
      - Severity 1: customers cannot sign in or pay. Respond within 5 minutes.
      - Severity 2: a feature is down or slow for many. Respond within 30 minutes.
      - Severity 3: anything else. Respond on the next working day.

      Roll back before you investigate. Escalate if there is no progress in a reasonable time.
  - id: data-retention
    title: Data retention policy
    summary: How long logs, backups and customer data are kept.
    body: |-
      - Request logs are kept for 30 days, and backups for 90.
      - A closed account's data is deleted promptly.
      - Production data is never copied to a laptop.
questions:
  - ask: When should I escalate an incident?
    picks: policies://documents/on-call
