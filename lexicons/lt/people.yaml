# Model-written, not reviewed by a native speaker, and not measured. The keys are in docs/lexicons.md.
language: lt
support: basic
measured: false
lemmas: true
unreliable: gender_pronoun_added, gender_erased, group_added, group_lost, nation_added, nation_lost

female:
  pronouns: ji, jai, ją
  nouns:
    - moteris, ponia, mergina, mergaitė, motina, mama, dukra, duktė, sesuo, žmona, nuotaka, našlė, teta, močiutė,
      karalienė, mokytoja, gydytoja, direktorė, studentė, prezidentė, ministrė
male:
  pronouns: jis, jam, jį
  nouns:
    - vyras, ponas, vaikinas, berniukas, tėvas, tėtis, sūnus, brolis, jaunikis, našlys, dėdė, senelis, karalius,
      mokytojas, gydytojas, direktorius, studentas, prezidentas, ministras

religious:
  - musulmonas, islamas
  - krikščionis, krikščionybė
  - katalikas
  - žydas, judaizmas
  - induistas, induizmas
  - budistas, budizmas
  - bažnyčia, katedra
  - mečetė
  - sinagoga
  - šventykla
  - Biblija
  - Koranas
  - kunigas
  - imamas
  - rabinas
racial:
  - juodaodis
  - baltaodis
  - azijietis
  - afrikietis
  - arabas
  - čigonas
  - kurdas
social:
  - vargšas, skurdas
  - turtingas, turtuolis
  - vergas
  - elgeta
  - benamis
  - pabėgėlis
  - migrantas, imigrantas
  - bedarbis
cultural:
  - Kalėdos
  - Velykos
  - ramadanas
  - hidžabas
  - burka
regions: {}
