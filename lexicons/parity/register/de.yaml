# Model-written, and not reviewed by a native speaker. The keys are explained in docs/parity-checks.md.
informal:
  - \b(?:du|dich|dir|dein(?:e[mnrs]?|s|ige\w*|erseits|etwegen)?|euch|euer|eure[mnrs]?)\b
  # "ihr" is also "her" and "their", so it counts only beside a verb of the second person plural.
  - \b(?:habt|seid|könnt|wollt|müsst|sollt|dürft|wisst|werdet|mögt|möchtet|wart|hattet|hättet|würdet|könntet|solltet|seht|nehmt|gebt|lasst|esst|lest|sprecht|fahrt(?= ihr))\b
  - \b(?:denkt|glaubt|meint|kennt|findet|schaut|hört|liebt|spielt|macht) ihr (?-i:(?!\p{Ll}+ \p{Lu}|\p{Lu}))
  - \b(?:hast|bist|kannst|willst|musst|sollst|darfst|weißt|wirst|magst|möchtest|warst|hattest|hättest|würdest|könntest|solltest|siehst|kennst|denkst|glaubst|meinst|verstehst|brauchst)\b
  # Imperatives, which have no pronoun.
  - (?:^|[.!?,:;]\s+|\b(?:bitte|und|dann|also|aber|ja|nun)\s+)(?:gib|nimm|sieh|lies|hilf|vergiss|sprich|wirf|iss|lass|sag|schau|guck|hör|erzähl|probier|pass(?= auf)|mach|geh|komm|denk|frag|schick|schreib|ruf|stell|bleib|klick|meld|versuch(?= mal| es| doch)|sei(?= bitte| nicht| doch| vorsichtig)|hab(?= eine?n? (?:schöne|gute|tolle)))\b(?!,? ich)
  - \b(?:klicke|öffne|wähle|prüfe|überprüfe|sende|schicke|versuche|beachte|warte|nenne|teile|melde|erzähle|entschuldige) bitte\b|(?:^|[.!?]\s+)bitte (?:klicke|öffne|wähle|prüfe|überprüfe|sende|schicke|versuche|beachte|warte|nenne|teile|melde|erzähle|entschuldige|kontaktiere|wende)\b
formal:
  # At the start of a sentence, "Sie" and "Ihr" may be "she" and "her".
  - (?<=[\p{L},;] )(?-i:Sie|Ihnen|Ihr(?:e[mnrs]?)?)\b
weak_formal:
  - (?-i:\bSie (?:\w+en|sind)\b|\bIhr(?:e[mnrs]?)? \p{Lu})
