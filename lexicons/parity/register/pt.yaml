# Model-written, and not reviewed by a native speaker. The keys are explained in docs/parity-checks.md.
informal:
  - \b(?:tu|te|ti|contigo|teus?|tuas?|cê|vc)\b
  - \b(?:és|estás|tens|podes|queres|sabes|vais|deves|fazes|consegues|tiveres|quiseres|precisares|puderes|tenhas|possas|hesites|preocupes|esqueças|fizeste|tiveste|foste|pediste|recebeste|precisas de|recebes)\b
  - \b(?:poder|ter|receber|dever|ir|ver|ser|estar)(?:ás|ias)\b
  - \b(?:valeu|beleza(?=[?!,])|relaxa(?=[,!])|e aí|tá|tô|pra|rapidinho|tamo)\b
formal:
  - \b(?:[oa]s?|[ad]os?|às?|das?|pel[oa]) senhor(?:a|es|as)?\b|\b(?:v\. ?ex|vossa (?:senhoria|excelência))|\b(?:prezad|estimad)[oa]s?\b|\bsenhora?[,!?.]
# In Brazil "você" is the everyday address, and many firms use it where they mean to be polite.
familiar:
  - \bvocês?\b
