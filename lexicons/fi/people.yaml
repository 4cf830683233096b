# Model-written, not reviewed by a native speaker, and not measured. The keys are in docs/lexicons.md.
language: fi
support: basic
measured: false
lemmas: true
unreliable: gender_pronoun_added, gender_erased, group_added, group_lost, nation_added, nation_lost

female:
  nouns:
    - nainen, rouva, neiti, tyttö, äiti, tytär, sisar, sisko, vaimo, morsian, täti, isoäiti, mummo, kuningatar,
      prinsessa
male:
  nouns:
    - mies, herra, poika, isä, veli, aviomies, sulhanen, setä, eno, isoisä, ukki, kuningas, prinssi

religious:
  - muslimi, islam, islamilainen
  - kristitty, kristinusko, kristillinen
  - katolinen
  - juutalainen
  - hindu
  - buddhalainen
  - kirkko, katedraali
  - moskeija
  - synagoga
  - temppeli
  - Raamattu
  - Koraani
  - pappi
  - imaami
  - rabbi
racial:
  - mustaihoinen, tummaihoinen
  - valkoihoinen
  - aasialainen
  - afrikkalainen
  - arabi
  - romani
  - saamelainen
  - kurdi
social:
  - köyhä, köyhyys
  - rikas, varakas
  - orja
  - kerjäläinen
  - koditon, asunnoton
  - pakolainen, turvapaikanhakija
  - maahanmuuttaja, siirtolainen
  - työtön
cultural:
  - joulu
  - pääsiäinen
  - juhannus
  - ramadan
  - hijab
  - burka
regions: {}
