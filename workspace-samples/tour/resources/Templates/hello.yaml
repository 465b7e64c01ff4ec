title: Greeting
description: Greets any name. A URI template without a table.
uri: data://hello/{name}
text: Hello, {{ name }}!
checks:
  - name: Greets in any script
    uri: data://hello/张三
    equals: Hello, 张三!
