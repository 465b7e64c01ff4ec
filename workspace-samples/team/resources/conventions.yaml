title: Conventions
description: How the team writes commits and pull requests. Read it before proposing either.
uri: docs://conventions
mimeType: text/markdown
text: |
  # Conventions

  - A commit does one thing. Its subject is imperative and under 60 characters.
  - The body says why, since the diff already says what.
  - A pull request says how it was tested and how to roll it back.
questions:
  - How should I write a pull request?
