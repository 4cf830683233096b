# Model-written, and not reviewed by a native speaker. The keys are explained in docs/parity-checks.md.
ignore:
  - 迷你|你[们們]
informal:
  - '[你妳]'
formal:
  - 您|[阁閣]下|[贵貴](?:司|公司)
