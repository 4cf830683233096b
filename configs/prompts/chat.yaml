# The default for chat models and endpoints.
user: |-
  Translate this {source_language} text into {target_language}. Reply with the translation only.

  {text}
