# Made by `babelgap fit coverage`, from de-en outputs that were labelled by
# the annotators of Guerreiro, Voita and Martins (2023).
# A score is the logistic of `base` plus each weight times its feature.
omission:
  base: -4.63
  weights: {shorter: 2.64, likeness_gap: 9.86, stretch_gap: 1.18}
  threshold: 0.5
addition:
  base: -6.75
  weights: {distance: 7.42, looping: 13.74, repeats: 1.4, unlike: 8.16}
  threshold: 0.6
