title: Article by id
description: An article by its number. An id that is in no row is not found.
uri: articles://{id}
mimeType: text/markdown
text: |
  # {{ row.title }}

  {{ row.body }}
rowTitle: "{{ row.title }}"
rowDescription: Article {{ id }}, on {{ row.topic }}.
rows:
  - id: 1
    title: What a resource is for
    topic: resources
    body: A resource is content with an address. An agent lists what there is and reads what it needs, so a clear description matters as much as the content.
  - id: 2
    title: What a prompt is for
    topic: prompts
    body: A prompt is a workflow that a person starts. It asks for a few arguments and turns them into the opening messages of a conversation.
