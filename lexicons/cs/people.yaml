# Model-written, not reviewed by a native speaker, and not measured. The keys are in docs/lexicons.md.
language: cs
support: basic
measured: false
lemmas: true
unreliable: gender_pronoun_added, gender_erased, group_added, group_lost, nation_added, nation_lost

female:
  pronouns: ona
  nouns:
    - žena, paní, dívka, holka, matka, máma, dcera, sestra, manželka, nevěsta, vdova, teta, babička, vnučka, královna,
      učitelka, lékařka, doktorka, ředitelka, studentka, herečka, prezidentka, ministryně
male:
  pronouns: on
  nouns:
    - muž, pan, pán, chlapec, kluk, otec, táta, syn, bratr, manžel, ženich, vdovec, strýc, dědeček, vnuk, král, učitel,
      lékař, doktor, ředitel, student, herec, prezident, ministr

religious:
  - muslim, muslimský, islám, islámský
  - křesťan, křesťanský, křesťanství
  - katolík, katolický
  - žid, židovský, judaismus
  - hinduista, hinduismus
  - buddhista, buddhismus
  - kostel, katedrála
  - mešita
  - synagoga
  - bible
  - korán
  - kněz, farář
  - imám
  - rabín
racial:
  - černoch, černoška
  - běloch, běloška
  - Asiat, asijský
  - Afričan, africký
  - Arab, arabský
  - Rom, romský
  - cikán
social:
  - chudý, chudoba
  - bohatý
  - otrok
  - žebrák
  - bezdomovec
  - uprchlík
  - migrant, přistěhovalec
  - nezaměstnaný
cultural:
  - Vánoce, vánoční
  - Velikonoce, velikonoční
  - ramadán
  - hidžáb
  - burka
regions: {}
