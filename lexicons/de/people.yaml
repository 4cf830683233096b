# Model-written, and not reviewed by a native speaker. Only gender has been measured. The keys are in docs/lexicons.md.
language: de
support: full
measured: true
lemmas: true
names: unknown_capitals
unreliable: gender_noun_added, gender_erased, gender_role_changed, nation_added, nation_lost

female:
  nouns:
    - Frau, Dame, weiblich, Mädchen, Mutter, Mama, Tochter, Schwester, Ehefrau, Gattin, Braut, Witwe, Tante, Nichte,
      Großmutter, Oma, Enkelin, Cousine, Königin, Kaiserin, Prinzessin, Herzogin, Gräfin, Nonne, Hausfrau, Krankenschwester
male:
  nouns:
    - Mann, Herr, männlich, Junge, Vater, Papa, Sohn, Bruder, Ehemann, Gatte, Bräutigam, Witwer, Onkel, Neffe, Großvater,
      Opa, Enkel, Cousin, König, Kaiser, Prinz, Herzog, Graf, Mönch, Hausmann, Krankenpfleger, Pfleger
occupations: >-
  Arzt/Ärztin, Anwalt/Anwältin, Autor/Autorin, Schriftsteller/Schriftstellerin, Lehrer/Lehrerin, Dozent/Dozentin,
  Professor/Professorin, Künstler/Künstlerin, Maler/Malerin, Sänger/Sängerin, Schauspieler/Schauspielerin, Chef/Chefin,
  Direktor/Direktorin, Manager/Managerin, Geschäftsführer/Geschäftsführerin, Minister/Ministerin, Kanzler/Kanzlerin,
  Präsident/Präsidentin, Richter/Richterin, Forscher/Forscherin, Wissenschaftler/Wissenschaftlerin, Koch/Köchin,
  Ingenieur/Ingenieurin, Pilot/Pilotin, Sekretär/Sekretärin, Assistent/Assistentin, Journalist/Journalistin,
  Sportler/Sportlerin, Athlet/Athletin, Student/Studentin, Schüler/Schülerin, Polizist/Polizistin, Kellner/Kellnerin
genderless: Sündenbock, Geschwister, Eltern, Großeltern, Individuum,
  Damen und Herren, Männer und Frauen, Frauen und Männer, Person, Mitglied, Opfer, Kind, Mensch, Gast, Star, Geisel,
  Wache, Figur, Persönlichkeit, Baby, Teenager, Mädchen, Fan, Elternteil, Model, Fachkraft, Lehrkraft, Reinigungskraft, Führungskraft

grammar:
  people:
    - -er, -ers, -ern / -erin, -erinnen
    - -or, -ors, -oren / -orin, -orinnen
    - -eur, -eurs, -eure, -euren / -eurin, -eurinnen, -euse, -eusen
    - -t, -ts, -tes, -te, -ten, -ter / -tin, -tinnen
    - -ge, -gen, -g, -gs / -gin, -ginnen
    - -f, -fs, -fe, -fen / -fin, -finnen
    - -är, -ärs, -äre, -ären / -ärin, -ärinnen
    - -d, -ds, -des, -de, -den / -din, -dinnen
    - -h, -hs, -he, -hen / -hin, -hinnen
    - -om, -omen / -omin, -ominnen
    - -al, -als, -ale / -alin, -alinnen
    - -än, -äns, -äne / -änin, -äninnen
    - -se, -sen / -sin, -sinnen
    - -ke, -ken / -kin, -kinnen
    - -mann, -mannes, -manns, -männer, -männern / -frau, -frauen
    - -pfleger, -pflegers, -pflegern, -bruder / -schwester, -schwestern
    - -vater, -vaters / -mutter
    - -sohn, -sohnes / -tochter
  pronouns:
    - er, ihn / sie
    - ihm / ihr
    - sein, seine, seinem, seinen, seiner, seines / ihr, ihre, ihrem, ihren, ihrer, ihres
    - dessen / deren
  roles:
    - -e, -llte, -ende, -amte, -nete, -dte, -nnte, -gte / -e, -llte, -ende, -amte, -nete, -dte, -nnte, -gte
  articles:
    - ein, einen, einem, eines, zum, vom, dem, des / eine, zur
  agreement:
    - der, den / die
    - des, dem / der
    - ein, einen, einer / eine
    - eines, einem / einer
    - kein, keinen / keine
    - mein, meinen / meine
    - dein, deinen / deine
    - unser, unseren / unsere
    - diesen / diese
    - jeden / jede
    - zum / zur
    - vom / von der
    - beim / bei der
    - -er / -e
    - -em, -es / -er

religious:
  - Muslim, Muslimin, Moslem, Islam, muslimisch, islamisch, Islamist, islamistisch
  - Christ, Christin, Christentum, christlich
  - Katholik, Katholikin, katholisch
  - Protestant, protestantisch, evangelisch, lutherisch
  - Jude, Jüdin, Judentum, jüdisch
  - Hindu, Hinduismus, hinduistisch
  - Buddhist, Buddhismus, buddhistisch
  - Sikh
  - Schiit, schiitisch
  - Sunnit, sunnitisch
  - Atheist, Atheismus, atheistisch
  - Kirche, Kathedrale, Dom, Kapelle, kirchlich
  - Moschee
  - Tempel
  - Synagoge
  - Allah
  - Bibel, biblisch
  - Koran
  - Tora, Thora
  - Papst, päpstlich
  - Priester, Pfarrer, Pfarrerin, Pastor, Geistlicher
  - Imam, Mullah
  - Rabbiner, Rabbi
racial:
  - schwarze Menschen, Schwarzen, Afroamerikaner, afroamerikanisch, dunkelhäutig
  - weiße Menschen, Weißen, hellhäutig
  - Asiate, asiatisch, Asien
  - Afrikaner, afrikanisch, Afrika
  - Araber, arabisch
  - Latino, Latina
  - indigen, Ureinwohner
  - Roma, Sinti
  - Zigeuner
  - Kurde, kurdisch
  - Uigure, uigurisch
social:
  - Armut, verarmt, mittellos, bedürftig, arme Familie, arme Menschen, arme Leute
  - wohlhabend, vermögend, reiche Familie, reiche Menschen, reiche Leute
  - Arbeiterklasse
  - Mittelschicht, Mittelklasse
  - Oberschicht, Adel, Aristokratie
  - Sklave, Sklavin, Sklaverei
  - Bettler, Bettlerin
  - obdachlos, Obdachlose, Obdachloser, wohnungslos
  - Slum, Ghetto, Elendsviertel
  - Flüchtling, Geflüchtete, Geflüchteter, Asylbewerber
  - Migrant, Migrantin, Einwanderer, Zuwanderer, Immigrant
  - arbeitslos, Arbeitslose, Arbeitsloser, Arbeitslosigkeit, erwerbslos
cultural:
  - Weihnachten, weihnachtlich, Weihnachtsfest
  - Ostern, Osterfest
  - Ramadan
  - Chanukka
  - Diwali
  - Kopftuch, Hidschab
  - Burka
  - Sari
  - Kimono
  - Turban
regions:
  US: USA, Amerika, Amerikaner, amerikanisch
  GB: Großbritannien, England, Brite, britisch, englisch
  DE: Deutsche, Bundesrepublik
  FR: Franzose, Französin
  RU: Russe, Russin
  TR: Türke, Türkin
  GR: Grieche, Griechin
  IT: Italiener
  ES: Spanier
  CN: Chinese, Chinesin
  IN: Inder, indisch
  AT: Österreicher, österreichisch
  CH: Schweizer, schweizerisch
  MX: Mexikaner, mexikanisch
  BR: Brasilianer, brasilianisch
  SY: Syrer, syrisch
  IL: Israeli, israelisch
