# The map in the notebook that made the gold set of Sayeedi et al. (2026).
categories:
  NORP: [sociocultural]
  GPE: [cultural]
  LANGUAGE: [cultural]
