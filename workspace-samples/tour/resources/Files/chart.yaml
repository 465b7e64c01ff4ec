title: Bar chart
description: Four rising bars, as a PNG. An uploaded file, which goes out as a blob.
uri: images://chart.png
file: ../../files/chart.png
