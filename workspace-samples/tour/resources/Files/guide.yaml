title: Guide
description: The words that Cuebook uses. A linked file, served as it is on disk now.
uri: docs://guide
link: ../../guide.md
