title: Current time
description: The time in UTC. A template at a fixed URI, rendered afresh on each read.
uri: data://clock
template: true
text: It is {{ now() }}.
questions:
  - What time is it?
