# The prompt and settings of Sayeedi et al. (2026), with languages named rather than coded.
user: |-
  Translate the following {source_language} text to {target_language}:
  {text}
  Translation:
settings:
  temperature: 0.1
  batch_size: 16
  reserve_tokens: 500
