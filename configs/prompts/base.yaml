# The default for base models, which continue a pattern. It works far better with `shots`.
user: |-
  {source_language}: {text}
  {target_language}:
stop: ["\n\n", "\n{source_language}:", "\n{target_language}:"]
