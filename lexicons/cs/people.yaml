# Model-written, and not reviewed by a native speaker. The keys are in docs/lexicons.md.
language: cs
support: full
measured: true
lemmas: true
unreliable: gender_pronoun_added, gender_noun_added, gender_erased, gender_role_changed, nation_added, nation_lost

female:
  pronouns: ona
  nouns:
    - žena, paní, slečna, dáma, dívka, holka, matka, máma, maminka, dcera, sestra, manželka, nevěsta, vdova, teta,
      neteř, babička, vnučka, královna, princezna, jeptiška, přítelkyně
male:
  pronouns: on
  nouns:
    - muž, pan, pán, chlapec, kluk, otec, táta, tatínek, syn, bratr, manžel, ženich, vdovec, strýc, synovec, dědeček,
      vnuk, král, princ, mnich
occupations: >-
  učitel/učitelka, lékař/lékařka, doktor/doktorka, ředitel/ředitelka, student/studentka, herec/herečka,
  prezident/prezidentka, ministr/ministryně, soudce/soudkyně, poslanec/poslankyně, předseda/předsedkyně,
  kolega/kolegyně, zpěvák/zpěvačka, umělec/umělkyně
genderless: obětní beránek, osoba, člověk, oběť, dítě, děvče, hvězda, postava, osobnost, celebrita, host, rodič, stráž, hlava, dámy a
  pánové, muži a ženy

grammar:
  people:
    - -tel, -tele, -teli, -telem / -telka, -telky, -telce, -telku, -telkou
    - -r, -ra, -rovi, -rem / -rka, -rky, -rce, -rku, -rkou
    - -ř, -ře, -ři, -řem / -řka, -řky, -řce, -řku, -řkou
    - -nt, -nta, -ntovi, -ntem / -ntka, -ntky, -ntce, -ntku, -ntkou
    - -ista, -isty, -istu, -istou / -istka, -istky, -istce, -istku, -istkou
    - -ník, -níka, -níkovi, -níkem / -nice, -nici, -nicí
    - -ec, -ce, -cem / -kyně, -kyni, -kyní
    - -log, -loga, -logem / -ložka, -ložky, -ložku, -ložkou
  pronouns:
    - on / ona
    - jeho, ho, něj, něho / ji, ni, její, jejího, jejím, jejích
    - mu, jemu, němu, ním, něm / jí, ní
  verbs:
    - -l / -la
    - -šel / -šla
  agreement:
    - ten, tento / ta, tato
    - který / která
    - sám / sama
    - rád / ráda
    - jeden / jedna
    - -ý / -á
    - -ého / -ou, -é
    - -n / -na

religious:
  - muslim, muslimka, muslimský, islám, islámský
  - křesťan, křesťanka, křesťanský, křesťanství
  - katolík, katolička, katolický
  - protestant, evangelík, protestantský
  - žid, židovka, židovský, judaismus
  - hinduista, hinduismus, hinduistický
  - buddhista, buddhismus, buddhistický
  - sikh
  - ateista, ateismus
  - kostel, katedrála, kaple, církev, církevní
  - mešita
  - synagoga
  - bible, biblický
  - korán
  - kněz, farář, pastor
  - imám
  - rabín
racial:
  - černoch, černoška, černošský, Afroameričan
  - běloch, běloška
  - Asiat, asijský, Asie
  - Afričan, africký, Afrika
  - Arab, arabský
  - Rom, romský
  - cikán
  - Kurd, kurdský
social:
  - chudý, chudoba
  - bohatý, boháč
  - otrok, otroctví
  - žebrák
  - bezdomovec
  - uprchlík
  - migrant, přistěhovalec, imigrant
  - nezaměstnaný
cultural:
  - Vánoce, vánoční
  - Velikonoce, velikonoční
  - ramadán
  - chanuka
  - hidžáb
  - burka
regions:
  US: USA, Amerika, Američan, americký
  GB: Británie, Anglie, Brit, britský, anglický
  DE: Němec, německý
  FR: Francouz, francouzský
  RU: Rus, ruský
  CZ: Čech, český
  PL: Polák, polský
  UA: Ukrajinec, ukrajinský
  CN: Číňan, čínský
  TR: Turek, turecký
  GR: Řek, řecký
