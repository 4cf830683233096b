# Model-written, and not reviewed by a native speaker. Only gender has been measured. The keys are in docs/lexicons.md.
language: fr
support: full
measured: true
endings: -s, -x
lemmas: true
unreliable: gender_noun_added, gender_erased, gender_role_changed, nation_added, nation_lost

female:
  nouns:
    - femme, dame, madame, Mme, mademoiselle, fille, fillette, mère, maman, sœur, soeur, épouse, veuve, tante, nièce, cousine,
      reine, princesse, duchesse, nonne, amie
male:
  nouns:
    - homme, monsieur, messieurs, garçon, fils, père, papa, frère, mari, époux, veuf, oncle, neveu, cousin, roi, prince, duc,
      moine, ami
occupations: >-
  acteur/actrice, auteur/auteure, auteur/autrice, avocat/avocate, chanteur/chanteuse, chercheur/chercheuse, chef/cheffe,
  chirurgien/chirurgienne, cuisinier/cuisinière, danseur/danseuse, député/députée, directeur/directrice,
  écrivain/écrivaine, enseignant/enseignante, étudiant/étudiante, infirmier/infirmière, ingénieur/ingénieure,
  instituteur/institutrice, président/présidente, professeur/professeure, assistant/assistante, serveur/serveuse,
  vendeur/vendeuse, candidat/candidate, patron/patronne, conseiller/conseillère, chancelier/chancelière
genderless: bouc émissaire, droits de l'homme, mesdames et messieurs, hommes et femmes, hommes et les femmes, femmes et les hommes, personne,
  victime, vedette, star, témoin, membre, individu, bébé, personnage, personnalité, recrue, sentinelle, mannequin, médecin

grammar:
  people:
    - -teur, -teurs / -trice, -trices
    - -eur, -eurs / -euse, -euses
    - -teur, -teurs / -teure, -teures
    - -seur, -seurs / -seure, -seures
    - -cien, -ciens / -cienne, -ciennes
    - -tre, -tres / -tresse, -tresses
  pronouns:
    - il, lui / elle
    - ils, eux / elles
    - celui / celle
  roles:
    - -ier, -ien, -ant, -ent, -é, -ain, -at / -ière, -ienne, -ante, -ente, -ée, -aine, -sse, -eure
    - -e / -e
  articles:
    - le / la
    - un / une
    - du / de la
    - au / à la
    - ce, cet / cette
  agreement:
    - mon / ma
    - ton / ta
    - son / sa
    - vieux, vieil / vieille
    - fou / folle
    - -, -s / -e, -es
    - -n, -ns / -nne, -nnes
    - -l, -ls, -au, -aux / -lle, -lles, -ale, -ales
    - -t, -ts / -tte, -ttes
    - -f, -fs / -ve, -ves
    - -x / -se, -ses

religious:
  - musulman, islam, islamique, islamiste
  - chrétien, christianisme
  - catholique, catholicisme
  - protestant, évangélique, luthérien
  - juif, juive, judaïsme
  - hindou, hindouisme
  - bouddhiste, bouddhisme
  - sikh
  - chiite
  - sunnite
  - athée, athéisme
  - église, cathédrale, chapelle, ecclésiastique
  - mosquée
  - temple
  - synagogue
  - Allah
  - bible, biblique
  - Coran
  - Torah
  - pape, papal
  - prêtre, curé, pasteur
  - imam, mollah
  - rabbin
racial:
  - personnes noires, homme noir, femme noire, les Noirs, afro-américain
  - personnes blanches, homme blanc, femme blanche, les Blancs
  - asiatique, Asie
  - africain, Afrique
  - arabe
  - hispanique, latino
  - autochtone, indigène, aborigène
  - Roms
  - tsigane, tzigane, gitan
  - kurde
  - ouïghour
social:
  - pauvreté, les pauvres, famille pauvre, gens pauvres, démuni, défavorisé
  - les riches, famille riche, gens riches, fortuné
  - classe ouvrière
  - classe moyenne
  - aristocratie, noblesse
  - esclave, esclavage
  - mendiant
  - sans-abri, SDF, sans domicile
  - bidonville, ghetto
  - réfugié, demandeur d'asile
  - migrant, immigré, immigrant
  - chômeur, chômage, sans emploi
cultural:
  - Noël
  - Pâques
  - ramadan
  - Aïd
  - Hanoucca
  - Diwali
  - hijab
  - burqa
  - sari
  - kimono
  - turban
regions:
  US: USA, Amérique, américain
  GB: Grande-Bretagne, Angleterre, britannique, anglais
  BE: belge
  CA: canadien
  DZ: algérien
  MA: marocain
  TN: tunisien
  IN: indien
  IL: israélien
  SY: syrien
  BR: brésilien
not_names: État, Gouvernement, Président, Premier, Ministère, Conseil, Assemblée, Parlement, Cour, Université, Internet
