title: Service
description: A service's purpose, owner and dependencies, by its name.
uri: services://{name}
mimeType: application/json
text: |
  {
    "name": "{{ name }}",
    "purpose": "{{ row.purpose }}",
    "owner": "{{ row.owner }}",
    "dependsOn": "{{ row.dependsOn }}"
  }
rowTitle: The {{ name }} service
rowDescription: "{{ row.purpose }}"
rows:
  - { name: gateway, purpose: Authenticates and routes requests., owner: Platform, dependsOn: Redis }
  - { name: billing, purpose: Issues invoices and takes payments., owner: Payments, dependsOn: PostgreSQL }
  - { name: search, purpose: Indexes and finds documents., owner: Discovery, dependsOn: OpenSearch }
questions:
  - ask: Which service issues invoices?
    picks: services://billing
