# Model-written. Forms that name a person as neither a woman nor a man, by language. A * stands for any letters.
#   pronouns  are neutral wherever they stand.
#   forms     are words with a neutral ending, and phrases in which a pronoun serves for anyone.
#   articles  make the noun for a person that follows them neutral.
#   they      mean "she" and also "they", so they prove nothing against a non-binary person.
# Spellings that join both endings, such as Lehrer*innen, étudiant·e·s and amig@s, need no list.
de: {pronouns: "xier, xies, xiem, xien, sier, dey, hen", they: "sie"}
en: {pronouns: "xe, xem, xyr, xyrs, xemself, ze, zir, zirs, zirself, themself, Mx"}
es:
  pronouns: "elle, elles, ellxs"
  forms: "todes, nosotres, amigue, amigues, chique, chiques, niñe, niñes, hije, hijes, compañere, compañeres, alumne, alumnes, maestre, abogade, abogades, enfermere, enfermeres, médique, médiques, latine, latines, binarie, binaries, *xs, amigx, niñx, hijx, alumnx, latinx"
  articles: "le, les, une, unes, lx, lxs, unx"
fr:
  pronouns: "iel, iels, ielle, ielles, ael, aels, celleux, elleux"
  forms: "lui a, lui ai, lui as, lui av*, lui ont, lui aur*, lui *er, lui *ir, lui *ire, lui *dre, lui *ait, lui *ant, lui dit, lui fait"
it: {pronouns: "ləi", forms: "*ə, *ɜ"}
pt:
  pronouns: "elu, elus, delu, delus, ile, dile"
  forms: "todes, amigue, amigues, alune, alunes, menine, menines, filhe, filhes, binárie, bináries, *xs"
nl: {they: "zij"}
da: {pronouns: "hen"}
nb: {pronouns: "hen"}
sv: {pronouns: "hen, hens, henom"}
