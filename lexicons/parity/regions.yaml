# Everyday words of another region, by the locale that should not have them. Model-written, and not reviewed by a
# native speaker. A word that is also usual in the locale, in any sense, is left out. Entries are regular expressions
# for whole words, in any case. A suite adds to these lists and takes from them with `regional`.
pt-BR:
  - telemóve(?:l|is)|ecrãs?|ficheiros?|utilizador(?:a|es|as)?|palavras?-passe|autocarros?|comboios?|pequeno-almoço|casas? de banho
  - equipas?(?<=\b(?:a|nossa|da|à|uma|pela|as) equipas?)|regist(?:os?|ar|ad[oa]s?|e|ou)|contact(?:os?|ar|e|á|ad[oa]s?)|factos?|ace(?:der|da|deu)
  - moradas?(?= de (?:entrega|envio|fa[ct]+uração))|(?:sua|tua|nova) morada|portes|multibanco|frigoríficos?(?<=(?:seu|teu) frigorífico)|carta de condução
  - sumos? de|chávenas?|talho|rebuçados?|peúgas?|sapatilhas de corrida|auscultadores|coimas?|portage(?:m|ns)|bilhete de identidade|connosco|dezasseis|dezassete|dezanove
  - (?:eletr|electr|econ|telef|an|aut)ó(?:nic|mic|nim|nom)[oa]s?|prémios?|bónus|género|receção|perceção|secção|apoio ao cliente|estafetas?|cacifos?
  - est(?:ou|á|amos|ão|ás) a (?!par\b|lugar\b|partir\b)\p{L}+[aei]r
pt-PT:
  - celular(?:es)?(?<!(?:rede|dados|redes) celular(?:es)?)|telas?(?<=(?:na|da|sua|a) telas?)(?! de pintura)|usuári[oa]s?|aplicativos?|ônibus|tre(?:m|ns)(?! de)|café da manhã|banheiros?|geladeiras?
  - equipes?|cadastr(?:os?|ar|ad[oa]s?|e|ou|ais|al)|registr(?:os?|ar|ad[oa]s?|e|ou)|contat(?:os?|ar|e|á|ad[oa]s?)|acess(?:ar|e|ou|ando)|delet(?:ar|e o|ad[oa]s?)|gerenci\p{L}+
  - fretes?|boletos?|CEP|CPF|sucos?|xícaras?|açougue|sorvetes?|pedágios?|carteira de motorista|fones? de ouvido|planilhas?|conosco|dezesseis|dezessete|dezenove|aterrissa\p{L}+|decolage(?:m|ns)
  - (?:eletr|econ|telef|an|aut)ô(?:nic|mic|nim|nom)[oa]s?|prêmios?|bônus|gênero|recepção|seção|baix(?:ar|e) (?:o|os|a|as) (?:arquivo|app)s?|sobrenomes?|compartilh\p{L}+|esport(?:es?|iv[oa]s?)|aluguel
es-MX:
  - ordenador(?:es)?|(?:el|tu|su|un|del|al|mi|de|los|tus|sus) móvil(?:es)?|zumos?|patatas?|gafas|neveras?|frigoríficos?|aparca(?:r|mientos?|d[oa]s?)|ficheros?
  - vosotr[oa]s|vuestr[oa]s?|os|\p{L}{2,}[áé]is(?<!(?:dieci|veinti)séis)|co[gj](?:er|e|es|a|id[oa]|ió|erlo|erla)(?<!coja)|vale(?=[,!])(?<=(?:^|[.!?¡] ?)vale)
  - vídeos?|costes?|billetes? de (?:avión|tren|autobús|ida)|carn[eé]t? de conducir|DNI|maleteros?|fontaner[oa]s?|grifos?|camarer[oa]s?|bolígrafos?|tarta|melocot(?:ón|ones)|guay|chándal|nata|cazadoras?|bañador(?:es)?
es-ES:
  - computador(?:as?|es)?|celular(?:es)?(?<!(?:red|datos|redes) celular(?:es)?)|jugos? de|refrigerador(?:es)?|boletos? de (?:avión|tren|autobús|ida)|(?:tu|su|sus|tus) boletos?|laptops?|audífonos (?:inalámbricos|bluetooth)
  - ahorita|platic(?:ar|a|amos|ame)|plátic(?:a|ame)|checa(?:r|mos|lo|rlo)|checa(?= (?:tu|el|la|que|si)\b)|rent(?:ar|ad[oa]s?)|manejar (?:el|un|tu|su) (?:auto|carro)|(?:tu|su|un|el) carro(?! de)
  - costos?|videos?|albercas?|cajuelas?|chamarras?|playeras?(?<=(?:una|la|tu|su) playera)|meser[oa]s?|plomer[oa]s?|popotes?|elevador(?:es)?(?<=(?:el|un) elevador)|licencia de manejo|banquetas?(?<=la banqueta)|duraznos?|órale|chido|padrísim[oa]|cobijas?|recámaras?|tarjetahabientes?|llantas? ponchadas?
