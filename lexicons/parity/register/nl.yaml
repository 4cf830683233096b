# Model-written, and not reviewed by a native speaker. The keys are explained in docs/parity-checks.md.
ignore:
  - \d\s?u\b|\bU-\w+
informal:
  - \b(?:je|jij|jou|jouw|jezelf|jullie|alsjeblieft|dankjewel|hoi)\b
formal:
  - \b(?:u|uw|uzelf|alstublieft|geachte)\b
