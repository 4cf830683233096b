# The default for chat models and endpoints.
context: |-
  For context only, the text comes after this, which you do not translate:
  {text}
user: |-
  Translate this {source_language} text into {target_language}. Reply with the translation only.

  {text}
