description: Text for a prompt to embed.
uri: test://example-resource
text: Embed this.
