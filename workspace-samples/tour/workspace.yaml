name: tour
title: A tour of Cuebook
instructions: One example of each kind of prompt and resource. Start by reading docs://guide.
