# Model-written, and not reviewed by a native speaker. The keys are in docs/lexicons.md.
language: pl
support: full
measured: false
lemmas: true
generic_masculine: true
unreliable: gender_pronoun_added, gender_noun_added, gender_erased, gender_role_changed, nation_added, nation_lost

female:
  pronouns: ona
  nouns:
    - kobieta, pani, dama, dziewczyna, dziewczynka, matka, mama, córka, siostra, żona, wdowa, ciotka, ciocia, babcia,
      wnuczka, królowa, księżniczka, zakonnica, przyjaciółka
male:
  pronouns: on
  nouns:
    - mężczyzna, pan, chłopiec, chłopak, ojciec, tata, syn, brat, mąż, wdowiec, wujek, dziadek, wnuk, król, książę,
      mnich
occupations: >-
  nauczyciel/nauczycielka, lekarz/lekarka, student/studentka, aktor/aktorka, pisarz/pisarka, autor/autorka,
  artysta/artystka, malarz/malarka, piosenkarz/piosenkarka, dziennikarz/dziennikarka, pielęgniarz/pielęgniarka,
  kelner/kelnerka, uczeń/uczennica, kucharz/kucharka, sprzedawca/sprzedawczyni, tancerz/tancerka, poeta/poetka,
  asystent/asystentka
genderless: kozioł ofiarny, osoba, człowiek, ofiara, dziecko, gwiazda, postać, gość, rodzic, świadek, głowa, panie i panowie

grammar:
  people:
    - -ciel, -ciela, -cielem / -cielka, -cielki, -cielkę, -cielką, -cielce
    - -r, -ra, -rem, -rowi / -rka, -rki, -rkę, -rką, -rce
    - -rz, -rza, -rzem / -rka, -rki, -rkę, -rką
    - -nt, -nta, -ntem / -ntka, -ntki, -ntkę, -ntką, -ntce
    - -sta, -sty, -stę, -stą / -stka, -stki, -stkę, -stką
    - -nik, -nika, -nikiem / -niczka, -niczki, -niczkę, -niczką, -nica, -nicą
    - -wca, -wcy, -wcą / -wczyni, -wczynią
  pronouns:
    - on / ona
    - jego, go, niego / jej, ją, nią
    - mu, jemu, niemu, nim / niej
  verbs:
    - -ł, -łem, -łeś, -łby / -ła, -łam, -łaś, -łaby
    - -szedł / -szła
  agreement:
    - ten / ta
    - który / która
    - sam / sama
    - jeden / jedna
    - -y / -a
    - -ki / -ka
    - -ego, -emu / -ej
    - -ym, -im / -ą

religious:
  - muzułmanin, muzułmanka, muzułmański, islam, islamski
  - chrześcijanin, chrześcijanka, chrześcijański, chrześcijaństwo
  - katolik, katoliczka, katolicki
  - protestant, protestancki
  - żyd, żydówka, żydowski, judaizm
  - hinduista, hinduizm
  - buddysta, buddyzm, buddyjski
  - ateista, ateizm
  - kościół, katedra, kaplica, kościelny
  - meczet
  - synagoga
  - biblia, biblijny
  - Koran
  - ksiądz, kapłan, pastor
  - imam
  - rabin
racial:
  - czarnoskóry, Afroamerykanin
  - białoskóry
  - Azjata, azjatycki, Azja
  - Afrykanin, afrykański, Afryka
  - Arab, arabski
  - Rom, romski
  - Cygan
  - Kurd, kurdyjski
social:
  - ubóstwo, ubogi, biedak
  - zamożny, bogacz
  - niewolnik, niewolnictwo
  - żebrak
  - bezdomny
  - uchodźca
  - migrant, imigrant
  - bezrobotny, bezrobocie
cultural:
  - Boże Narodzenie
  - Wielkanoc
  - ramadan
  - Chanuka
  - hidżab
  - burka
regions:
  US: USA, Ameryka, Amerykanin, amerykański
  GB: Anglia, Brytyjczyk, brytyjski, angielski
  DE: Niemiec
  FR: Francuz
  RU: Rosjanin
  PL: Polak
  UA: Ukrainiec
  CN: Chińczyk
