# Made by `babelgap fit coverage`, from de-en outputs that were labelled by
# the annotators of Guerreiro, Voita and Martins (2023).
# A score is the logistic of `base` plus each weight times its feature.
omission:
  base: -4.53
  weights: {shorter: 3.37, likeness_gap: 11.21, stretch_gap: 0.58}
  threshold: 0.5
addition:
  base: -7.19
  weights: {distance: 2.51, looping: 17.6, repeats: 1.17, unlike: 9.11}
  threshold: 0.6
