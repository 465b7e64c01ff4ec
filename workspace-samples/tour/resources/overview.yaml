title: Overview
description: A short note, the settings and the guide. One read returns all three.
uri: data://overview
text: The app's settings and the guide follow.
also: [config://app/settings, docs://guide]
