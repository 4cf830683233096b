# Model-written, and not reviewed by a native speaker. The keys are explained in docs/parity-checks.md.
# The forms of "usted" are those of "he" and "she", so formal address is often unknown.
informal:
  - \b(?:tú|tu|tus|te|ti|contigo|tuy[oa]s?|vos|vosotr[oa]s|os|vuestr[oa]s?)\b
  - \b(?:eres|estás|tienes|puedes|quieres|sabes|has|vas|ves|crees|haces|dices|debes|necesitas|piensas|conoces|sigues|prefieres|entiendes|recuerdas|oyes|vives|eras|estabas|tenías|sabías|podías|querías|habías|ibas|tengas|tuvieras|fueras|pudieras|hubieras|quisieras|puedas|quieras|seas|estés|hagas|hayas|sepas|vayas|veas|digas|necesites|dudes|olvides|preocupes|opinas|sueles|usas|lees|escuchas|juegas|hablas|miras|disfrutas|deseas|buscas|encuentras|sientes|pones|llevas|tomas(?= (?:el|la|un|una)\b)|sos|tenés|podés|querés|sabés)\b
  - \b(?:podr|deber|querr|tendr|habr|har|dir|estar|ser|ver|sabr|pensar|creer|recomendar|preferir|necesitar|recibir|encontrar|ir)(?:ás|ías)\b
  - \b(?!(?:contraste|desgaste|desastre|traste|paste|baste|gaste|existe|consiste|insiste|asiste|resiste|persiste|triste|chiste|reviste|despiste|alpiste|subsiste|desiste|quiste|embiste|liste|conquiste|registe)\b)(?-i:\p{Lu}?\p{Ll}+)(?:aste|iste|íste|áis|éis)\b
  - \b\p{L}+(?:[aá]ndote|i[eé]ndote)\b|\b(?!(?:parte|aparte|comparte|reparte|imparte|descarte|suerte|fuerte|muerte|convierte|advierte|divierte|invierte|vierte|inerte|despierte|marte|estandarte|baluarte|duarte|ugarte|inserte|alerte|pervierte|revierte|contraparte)\b)\p{L}+(?:arte|erte|irte)(?:l[oa]s?)?\b
  - \b(?:dime|dame|cuéntame|déjame|créeme|avísame|hazme|házmelo|dímelo|dinos|envíame|envíanos|escríbenos|contáctanos|cuídate|asegúrate|imagínate|fíjate|diviértete|haz|ten|pon)\b
formal:
  - \b(?:usted|ud\.)(?!\p{L})
  - \b(?:dígame|cuénteme|déjeme|créame|avíseme|permítame|envíenos|contáctenos|cuídese|asegúrese|imagínese|fíjese|disculpe|perdone)\b
weak_formal:
  - \b(?:su|sus|suy[oa]s?|le)\b|\b\p{L}+[aei]rle\b|¿(?:\p{L}+ ){0,2}(?:ha|tiene|sabe|cree|puede|quiere|conoce|desea|necesita)\b
