# The length of NTREX's translations over that of their English source, with a Chinese character counted as three.
# Other languages count as 1.
ar: 0.93
bn: 0.98
cs: 0.97
de: 1.19
es: 1.16
et: 0.99
fi: 1.09
fr: 1.18
gu: 0.99
hi: 1.06
ja: 0.70
kk: 1.05
lt: 1.05
ru: 1.11
sr: 1.03
th: 0.96
tr: 1.07
zh: 0.91
