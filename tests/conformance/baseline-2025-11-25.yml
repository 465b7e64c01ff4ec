server:
  # Each calls a tool that the suite defines. A workspace has no tools of its own.
  - tools-call-audio
  - tools-call-elicitation
  - tools-call-embedded-resource
  - tools-call-error
  - tools-call-image
  - tools-call-mixed-content
  - tools-call-sampling
  - tools-call-simple-text
  - tools-call-with-logging
  - tools-call-with-progress
  - elicitation-sep1034-defaults
  - elicitation-sep1330-enums
  # Cuebook does not declare logging, which is optional and deprecated.
  - logging-set-level
