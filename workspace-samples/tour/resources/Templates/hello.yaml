title: Greeting
description: Greets any name. A URI template without a table.
uri: data://hello/{name}
text: Hello, {{ name }}!
