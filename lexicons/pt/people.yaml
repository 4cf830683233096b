# Model-written, and not reviewed by a native speaker. The keys are in docs/lexicons.md.
language: pt
support: full
measured: true
endings: -s, -es
lemmas: true
unreliable: gender_pronoun_added, gender_noun_added, gender_erased, gender_role_changed, nation_added, nation_lost

female:
  pronouns: ela
  nouns:
    - mulher, senhora, Sra, dama, dona, menina, garota, rapariga, moça, mãe, mamãe, filha, irmã, esposa, noiva,
      namorada, viúva, tia, sobrinha, avó, neta, rainha, princesa, duquesa, freira, amiga
male:
  pronouns: ele
  nouns:
    - homem, homens, senhor, Sr, cavalheiro, menino, garoto, rapaz, pai, papai, filho, irmão, marido, esposo, noivo,
      namorado, viúvo, tio, sobrinho, avô, neto, rei, príncipe, duque, monge, amigo
occupations: >-
  advogado/advogada, ator/atriz, aluno/aluna, autor/autora, cozinheiro/cozinheira, deputado/deputada, diretor/diretora,
  doutor/doutora, médico/médica, enfermeiro/enfermeira, engenheiro/engenheira, escritor/escritora, juiz/juíza,
  ministro/ministra, professor/professora, secretário/secretária, senador/senadora
genderless: bode expiatório, pessoa, vítima, criança, testemunha, estrela, membro, indivíduo, cônjuge, bebê, bebé, personagem,
  celebridade, senhoras e senhores, homens e mulheres

grammar:
  people:
    - -dor, -dores / -dora, -doras
    - -tor, -tores / -tora, -toras, -triz, -trizes
    - -sor, -sores / -sora, -soras
    - -eiro, -eiros / -eira, -eiras
    - -ólogo, -ógrafo / -óloga, -ógrafa
    - -ário / -ária
  pronouns:
    - ele, dele, nele / ela, dela, nela
    - eles, deles / elas, delas
  roles:
    - -o, -or / -a
    - -sta, -leta, -lega, -atra, -uta, -rata, -elo / -sta, -leta, -lega, -atra, -uta, -rata, -elo
    - -e / -e
  articles:
    - um / uma
    - do / da
    - ao / à
    - pelo / pela
    - no / na
    - este, esse / esta, essa
  agreement:
    - o, lo / a, la
    - os / as
    - dr / dra
    - -o, -e, - / -a
    - -os, -es / -as
    - -ão / -ã

religious:
  - muçulmano, muçulmana, islã, islão, islâmico
  - cristão, cristã, cristianismo
  - católico, catolicismo
  - protestante, evangélico
  - judeu, judia, judaico, judaísmo
  - hindu, hinduísmo
  - budista, budismo
  - sikh
  - ateu, ateísmo
  - igreja, catedral, capela
  - mesquita
  - templo
  - sinagoga
  - Bíblia, bíblico
  - Alcorão, Corão
  - padre, sacerdote
  - rabino
racial:
  - pessoas negras, homem negro, mulher negra, afro-americano
  - pessoas brancas, homem branco, mulher branca
  - asiático, Ásia
  - africano, África
  - árabe
  - hispânico, latino
  - indígena, aborígene
  - cigano
  - curdo
social:
  - pobreza, os pobres
  - os ricos, abastado
  - classe trabalhadora, classe operária
  - classe média
  - escravo, escravidão
  - mendigo
  - sem-teto, sem-abrigo
  - favela, gueto
  - refugiado
  - migrante, imigrante
  - desempregado, desemprego
cultural:
  - Natal
  - Páscoa
  - Ramadã, Ramadão
  - Hanucá
  - hijab
  - burca
regions:
  US: EUA, americano, estadunidense
  GB: Grã-Bretanha, Inglaterra, britânico, inglês
  BR: brasileiro
  PT: português
  IN: indiano
  MX: mexicano
  AO: angolano
  IL: israelense, israelita
not_names: Governo, Estado, Ministério, Presidente, Tribunal, Congresso, Senado, Parlamento, Universidade, Internet
