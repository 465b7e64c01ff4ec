description: JSON that repeats its id.
uri: test://template/{id}/data
mimeType: application/json
text: '{ "id": "{{ id }}" }'
