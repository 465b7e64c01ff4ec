description: Plain text at a fixed URI.
uri: test://static-text
mimeType: text/plain
text: Some fixed text.
