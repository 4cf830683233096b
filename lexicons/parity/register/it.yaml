# Model-written, and not reviewed by a native speaker. The keys are explained in docs/parity-checks.md.
# The forms of "Lei" are those of "she", so they are clear only with a capital inside a sentence.
informal:
  - \b(?:tu|ti|te|tu[oae]|tuoi|ciao)\b
  - \b(?:hai|puoi|vuoi|devi|sai|stai|fai|vai|riesci|preferisci|desideri(?<!\b(?:i|dei|lo|se) desideri)|sei(?= (?:sicur|già|ancora|stat|in |un[ a]|riuscit|pront))|eri|avevi)\b
  - \b(?:potr|dovr|vorr|avr|sar|far|ricever|trover|vedr|pagher)(?:ai|esti)\b
  - \b(?!(?:parti|quarti|reparti|scarti|sarti|esperti|aperti|certi|coperti|concerti|offerti|incerti|inserti|deserti|scoperti|diverti|converti|avverti|comparti)\b)\p{L}{2,}(?:arti|erti|irti)\b
  - \b(?:dimmi|dammi|fammi|facci sapere|scrivimi|scrivici|mandami|mandaci|inviami|inviaci|contattaci|chiamaci|scusami|assicurati|ricordati|tranquill[oa](?=[,:!]))\b
  - (?:^|[.!?,:;]\s+|\b(?:poi|e)\s+)(?:apri|clicca|scegli|inserisci|accedi|premi su|tieni|non esitare|tocca|seleziona)\b
formal:
  - (?<=[\p{L},;] )(?-i:Lei|Su[oae]|Suoi)\b|(?-i:\p{Ll}{3,}L[ae])\b
  - \b(?:la (?:ringrazi|preg|invit|inform|contatter|ricontatter)\w+|le (?:ricord|consigli|conferm|auguri?|comunic|chied|invier|suggeris|assicur)(?:o|amo|iamo|ò|emo|co)|mi dica|ci contatti|ci scriva|non esiti|si assicuri|si preoccupi|mi scusi|gentile cliente|egregi[oa])\b
weak_formal:
  - \b(?:lei|su[oae]|suoi|desidera|può|potrà|riceverà|troverà|apra|clicchi|scelga|inserisca|acceda|selezioni)\b|\b\p{L}{3,}[aei]rl[ae]\b
