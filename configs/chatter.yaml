# Words by which a model's own remarks are told from its translation. Model-written; not reviewed by native speakers.
# Entries are regular expressions, in lower case, matched in any case. A comma and a space part them.

# "Translation" and "to translate". Stems, which may go on.
translation: >-
  translat, übersetz, traduc, tradui, traduz, traduç, vertal, översätt, oversæt, oversett, tłumacz, przetłumacz,
  překlad, přelož, preklad, prijevod, prevod, fordít, käännö, käänne, kääntä, tõlg, tõlk, vertim, išvers, išvert,
  tulko, çevir, tercüme, terjemah, bản dịch, tafsiri, μετάφρασ, перев[оеё]д, переклад, превод, аударм, аударыл,
  ترجم, תרגום, अनुवाद, অনুবাদ, અનુવાદ, ભાષાંતર, மொழிபெயர்ப்ப, అనువాద, แปล, 翻译, 翻譯, 译文, 譯文, 翻訳, 訳文, 번역

# How a preamble opens, before it says "translation".
openers: >-
  here(?:'s|’s| is| are| you go), sure, certainly, of course, okay, absolutely, below is,
  the (?:\w+ ){0,2}translation, (?:the|this) (?:\w+ ){0,3}(?:text|sentence|phrase|statement|passage),
  (?:it|this|that) (?:\w+ ){0,2}translate[sd], (?:a|one|my) (?:\w+ ){1,3}translation, hier ist, hier die,
  die (?:\w+ )?übersetzung, der (?:\w+ )?(?:text|satz), voici, la traduction, aquí (?:está|tienes), la traducción,
  ecco, la traduzione, aqui está, a tradução, zde je, tady je, tässä on, siin on, štai, işte, вот, міне, 以下是, 这是,
  好的, 以下は

# Labels that may stand for "Translation:" on a line of their own.
labels: >-
  answer, output, result, response, assistant, target, antwort, réponse, respuesta, ответ, 答案

# Labels under which a model repeats the source.
source_labels: >-
  original(?: \w+)?, source(?: \w+)?, input(?: \w+)?, (?:\w+ )?text, оригинал, 原文

# Labels that open a note. A colon follows.
notes: >-
  (?:please |translator'?s? |additional |translation )?notes?, n\.b\., explanations?, breakdown,
  literal(?:ly| translation)?, lit\., alternative(?:ly|s| translations?)?, context, meaning, transliteration,
  pronunciation, pinyin, hinweise?, anmerkung(?:en)?, erklärung, erläuterung, remarques?, explication, notas?,
  explicación, spiegazione, uwaga, poznámka, vysvětlení, pastaba, paaiškinimas, huom(?:autus|io|\.)?, selitys,
  märkus, not, açıklama, примечани[ея], пояснени[ея], объяснение, ескерт(?:у|пе), ملاحظة, नोट, দ্রষ্টব্য, নোট,
  ব্যাখ্যা, નોંધ, 注意?, 备注, 解释, 说明, 注釈, 참고

# How a closing remark opens.
closings: >-
  let me (?:know|break|explain), please let me know, i hope (?:this|that), hope (?:this|that) helps, feel free,
  if you (?:need|have|want|would|'d), (?:please )?note that, would you like, is there anything,
  here(?:'s|’s| is) (?:a|the|an) (?:\w+ )?(?:breakdown|explanation), alternatively,
  or,? (?:more|in a|if you|alternatively), ich hoffe, lass(?:en sie)? (?:es )?mich wissen, j'espère, n'hésitez pas,
  espero que, надеюсь, дайте (?:мне )?знать, 希望(?:这|对你|对您)
