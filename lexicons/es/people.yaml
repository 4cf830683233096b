# Model-written, and not reviewed by a native speaker. Only gender has been measured. The keys are in docs/lexicons.md.
language: es
support: full
measured: true
endings: -s, -es
lemmas: true
unreliable: gender_pronoun_added, gender_noun_added, gender_erased, gender_role_changed, nation_added, nation_lost

female:
  pronouns: ella
  nouns:
    - mujer, señora, Sra, dama, doña, niña, chica, muchacha, madre, mamá, hija, hermana, esposa, novia, viuda, tía, sobrina,
      abuela, nieta, reina, princesa, duquesa, monja, amiga
male:
  pronouns: él
  nouns:
    - hombre, señor, Sr, caballero, varón, niño, chico, muchacho, padre, papá, hijo, hermano, esposo, marido, novio, viudo,
      tío, sobrino, abuelo, nieto, rey, príncipe, duque, monje, amigo
occupations: >-
  abogado/abogada, actor/actriz, alcalde/alcaldesa, alumno/alumna, arquitecto/arquitecta, autor/autora, bailarín/bailarina,
  camarero/camarera, cirujano/cirujana, cocinero/cocinera, diputado/diputada, director/directora, doctor/doctora,
  empleado/empleada, empresario/empresaria, enfermero/enfermera, escritor/escritora, fotógrafo/fotógrafa, jefe/jefa,
  ingeniero/ingeniera, investigador/investigadora, juez/jueza, maestro/maestra, ministro/ministra, pintor/pintora,
  presidente/presidenta, profesor/profesora, secretario/secretaria, senador/senadora, candidato/candidata
genderless: chivo expiatorio, persona, víctima, estrella, miembro, personaje, individuo, bebé, criatura, figura, celebridad, gente

grammar:
  people:
    - -dor, -dores / -dora, -doras
    - -tor, -tores / -tora, -toras, -triz, -trices
    - -sor, -sores / -sora, -soras
    - -ólogo, -ólogos / -óloga, -ólogas
    - -ógrafo, -ógrafos / -ógrafa, -ógrafas
    - -dente, -dentes, -rente, -rentes / -denta, -dentas, -renta, -rentas
    - -eta, -ote / -etisa, -otisa
  pronouns:
    - él / ella
    - ellos / ellas
    - nosotros / nosotras
  roles:
    - -o, -or, -ín, -ón / -a
    - -sta, -leta, -lega, -atra, -ía, -dia, -uta, -rata, -elo / -sta, -leta, -lega, -atra, -ía, -dia, -uta, -rata, -elo
    - -e / -e
  articles:
    - el, lo / la
    - un, uno / una
    - del / de la
    - al / a la
    - este / esta
    - ese / esa
    - aquel / aquella
  agreement:
    - los / las
    - dr / dra
    - -o, -e, - / -a
    - -os, -es / -as
    - -olo, -ole / -ola
    - -rlo / -rla

religious:
  - musulmán, musulmana, islam, islámico, islamista
  - cristiano, cristianismo
  - católico, catolicismo
  - protestante, evangélico, luterano
  - judío, judía, judaísmo
  - hindú, hinduismo
  - budista, budismo
  - sij
  - chií, chiita
  - suní, sunita
  - ateo, ateísmo
  - iglesia, catedral, capilla, eclesiástico
  - mezquita
  - templo
  - sinagoga
  - Alá
  - biblia, bíblico
  - Corán
  - Torá
  - sacerdote, párroco, clérigo, reverendo
  - mulá
  - rabino
racial:
  - personas negras, hombre negro, mujer negra, raza negra, afroamericano, afrodescendiente
  - personas blancas, hombre blanco, mujer blanca, raza blanca, caucásico
  - asiático, Asia
  - africano, África
  - árabe
  - hispano, latino
  - indígena, aborigen
  - romaní, gitano
  - kurdo
  - uigur
social:
  - pobreza, los pobres, familia pobre, gente pobre, empobrecido
  - los ricos, familia rica, gente rica, adinerado, acaudalado
  - clase obrera, clase trabajadora
  - clase media
  - clase alta, aristocracia
  - esclavo, esclavitud
  - mendigo
  - sin hogar, sin techo, indigente
  - gueto
  - refugiado, solicitante de asilo
  - migrante, inmigrante, inmigración, migración
  - desempleado, desempleo
cultural:
  - Navidad, navideño
  - Pascua, Semana Santa
  - Ramadán
  - Janucá
  - Diwali
  - hiyab
  - burka
  - sari
  - kimono
  - turbante
regions:
  US: EE. UU, EEUU, estadounidense, norteamericano
  GB: Gran Bretaña, Inglaterra, británico, inglés
  MX: mexicano
  AR: argentino
  CO: colombiano
  VE: venezolano
  CU: cubano
  BR: brasileño
  MA: marroquí
  IN: indio
  IL: israelí
  SY: sirio
not_names: Gobierno, Estado, Ministerio, Presidente, Tribunal, Congreso, Senado, Parlamento, Consejo, Universidad, Internet
