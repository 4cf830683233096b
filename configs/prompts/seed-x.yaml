# The default for Seed-X, which was trained on this form. The target's tag is added after the text.
user: |-
  Translate the following {source_language} sentence into {target_language}:
  {text}
