title: Chime
description: Two rising notes, as a WAV. An uploaded audio file.
uri: sounds://chime.wav
file: ../../files/chime.wav
