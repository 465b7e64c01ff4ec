title: User profile
description: An account's role and language. An id that is in no row gets a guest's profile.
uri: users://{userId}/profile
mimeType: application/json
text: |
  {
    "id": "{{ userId }}",
    "role": "{{ row.role or 'guest' }}",
    "language": "{{ row.language or 'en' }}"
  }
rowTitle: Profile of user {{ userId }}
rowDescription: An account with the {{ row.role }} role.
renderOthers: true
rows:
  - { userId: 001, role: admin, language: en }
  - { userId: 002, role: editor, language: zh }
  - { userId: 003, role: viewer, language: de }
