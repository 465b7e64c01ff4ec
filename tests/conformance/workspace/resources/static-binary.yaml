description: An uploaded image.
uri: test://static-binary
file: ../chart.png
