# Model-written, and not reviewed by a native speaker. The keys are in docs/lexicons.md.
language: it
support: full
measured: true
lemmas: true
unreliable: gender_pronoun_added, gender_noun_added, gender_erased, gender_role_changed, nation_added, nation_lost

female:
  pronouns: lei
  nouns:
    - donna, donne, signora, signorina, ragazza, ragazze, bambina, madre, mamma, figlia, figlie, sorella, sorelle,
      moglie, sposa, vedova, zia, nonna, regina, principessa, duchessa, suora, amica, amiche
male:
  pronouns: lui, egli
  nouns:
    - uomo, uomini, signor, ragazzo, bambino, padre, papà, figlio, fratello, marito, sposo, vedovo, zio, nonno, re,
      principe, duca, monaco, amico
occupations: >-
  attore/attrice, autore/autrice, scrittore/scrittrice, direttore/direttrice, dottore/dottoressa,
  professore/professoressa, studente/studentessa, maestro/maestra, infermiere/infermiera, cameriere/cameriera,
  cuoco/cuoca, segretario/segretaria, impiegato/impiegata, pittore/pittrice, ballerino/ballerina
genderless: capro espiatorio, persona, vittima, guardia, guida, spia, star, stella, membro, personaggio, medico, soprano, sentinella,
  recluta, genitore, signore e signori, uomini e donne, diritti dell'uomo

grammar:
  people:
    - -tore, -tori / -trice, -trici
    - -sore, -sori / -soressa, -soresse
    - -iere, -ieri / -iera
    - -logo, -grafo / -loga, -grafa
    - -ario / -aria
  pronouns:
    - lui, egli, esso / lei, ella, essa
    - colui / colei
  verbs:
    - -ato, -uto, -ito / -ata, -uta, -ita
  roles:
    - -o / -a, -essa
    - -sta, -leta, -lega, -atra, -uta, -ota, -eta / -sta, -leta, -lega, -atra, -uta, -ota, -eta
    - -e / -e
  articles:
    - il, lo / la
    - un, uno / una
    - del, dello / della
    - al, allo / alla
    - dal, dallo / dalla
    - nel / nella
  agreement:
    - i, gli / le
    - -o / -a
    - -i / -e

religious:
  - musulmano, musulmana, islam, islamico
  - cristiano, cristianesimo
  - cattolico, cattolicesimo
  - protestante, evangelico
  - ebreo, ebrea, ebraico, ebraismo
  - indù, induismo
  - buddista, buddismo
  - sikh
  - ateo, ateismo
  - chiesa, cattedrale, cappella, duomo
  - moschea
  - tempio
  - sinagoga
  - Bibbia, biblico
  - Corano
  - prete, sacerdote, parroco
  - imam
  - rabbino
racial:
  - persone nere, uomo nero, donna nera, afroamericano
  - persone bianche, uomo bianco, donna bianca
  - asiatico, Asia
  - africano, Africa
  - arabo
  - indigeno, aborigeno
  - rom
  - zingaro
  - curdo
social:
  - povertà, i poveri
  - i ricchi, benestante
  - classe operaia
  - ceto medio, classe media
  - schiavo, schiavitù
  - mendicante
  - senzatetto
  - rifugiato, profugo
  - migrante, immigrato
  - disoccupato, disoccupazione
cultural:
  - Natale, natalizio
  - Pasqua
  - Ramadan
  - Hanukkah
  - hijab
  - burqa
regions:
  US: USA, America, americano, statunitense
  GB: Gran Bretagna, Inghilterra, britannico, inglese
  IN: indiano
  BR: brasiliano
  MX: messicano
  MA: marocchino
  IL: israeliano
  SY: siriano
not_names: Governo, Stato, Ministero, Presidente, Parlamento, Senato, Camera, Università, Internet, Lei
