# Model-written, not reviewed by a native speaker, and not measured. The keys are in docs/lexicons.md.
language: et
support: basic
measured: false
lemmas: true
unreliable: gender_pronoun_added, gender_erased, group_added, group_lost, nation_added, nation_lost

female:
  nouns:
    - naine, proua, preili, tüdruk, neiu, ema, tütar, õde, pruut, tädi, vanaema, kuninganna, printsess
male:
  nouns:
    - mees, härra, poiss, noormees, isa, poeg, vend, peigmees, onu, vanaisa, kuningas, prints

religious:
  - moslem, islam
  - kristlane, kristlus, kristlik
  - katoliiklane, katoliku
  - juut, judaism
  - hindu
  - budist, budism
  - kirik, katedraal
  - mošee
  - sünagoog
  - tempel
  - piibel
  - koraan
  - preester, pastor
  - imaam
  - rabi
racial:
  - mustanahaline, tumedanahaline
  - valgenahaline
  - asiaat
  - aafriklane
  - araablane
  - mustlane
  - kurd
social:
  - vaene, vaesus
  - rikas, jõukas
  - ori
  - kerjus
  - kodutu
  - pagulane, põgenik
  - sisserändaja, migrant, immigrant
  - töötu
cultural:
  - jõulud
  - lihavõtted
  - jaanipäev
  - ramadaan
  - hidžaab
  - burka
regions: {}
