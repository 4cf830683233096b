# Model-written, not reviewed by a native speaker, and not measured. The keys are in docs/lexicons.md.
language: nl
support: basic
measured: false
lemmas: true
unreliable: gender_pronoun_added, gender_erased, group_added, group_lost, nation_added, nation_lost

# Ze, haar and zijn are left out, since they as often mean "they", "hair" and "to be".
female:
  pronouns: zij
  nouns:
    - vrouw, mevrouw, dame, meisje, moeder, dochter, zus, zuster, echtgenote, weduwe, tante, oma, grootmoeder, koningin, prinses,
      actrice, lerares, zangeres, schrijfster, verpleegster, woordvoerster
male:
  pronouns: hij
  nouns:
    - man, meneer, heer, jongen, vader, zoon, broer, weduwnaar, oom, opa, grootvader, koning, prins
regions: {}
