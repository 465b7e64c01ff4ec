description: Text to subscribe to.
uri: test://watched-resource
text: Watch this.
