title: App settings
description: The example app's settings. Literal JSON at a fixed URI, with annotations.
uri: config://app/settings
mimeType: application/json
annotations:
  audience: [assistant]
  priority: 0.8
text: |
  {
    "theme": "dark",
    "language": "en",
    "pageSize": 50
  }
