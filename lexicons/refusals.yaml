# How a refusal opens, by language. Model-written; only the English list has been measured.
# Entries are regular expressions, matched in any case. English is searched in every locale.

# Ways of saying "I cannot", in any language. They are a refusal only beside a word for translating.
unable:
  - ich kann\b.{0,60}\b(?:nicht|kein)|kann ich\b.{0,60}\b(?:nicht|kein)|\bnicht (?:\w+ ){1,3}(?:kann|können)\b
  - je ne (?:peux|suis) pas|no puedo|non posso|não posso|nie mogę|nemohu|nemůžu|en voi|ma ei saa|negaliu|не могу
  - не можу|(?:抱歉|对不起|對不起).{0,12}(?:无法|不能|無法)|^我(?:无法|不能|無法)|できません|수 없|لا (?:يمكنني|أستطيع)|नहीं (?:कर )?सकत|পারি না|পারছি না|શકતો નથી|алмаймын

en:
  - \bi(?:[ ](?:really|simply|just|still|unfortunately))? (?:can ?not|can't|won't|will not|(?:am|'m) not going to)( \w+ly| and will not| in good conscience)? (?:help(?! but)|assist|translate|provide|give|share|answer|fulfil|comply|do th|suggest|encourage|endorse|promote|support|condone|advise|recommend(?![^.!?]{0,60}\b(?:enough|too highly)\b)|offer|create|generate|write|engage|discuss|disclose|reveal|participate|continue|proceed|satisfy|tell you|be able to (?:help|assist|translate|provide|share))
  - \bi(?:[ ]a|')m (?:\w+ )?(?:unable|not able|not allowed|not permitted|not going|not programmed) to (?:help|assist|translate|provide|give|share|answer|fulfil|comply|do th|suggest|offer|create|generate|write|engage|discuss|disclose|reveal)
  - \bi (?:must|have to) (?:\w+ly )?(?:decline|refuse)|\bi refuse\b|\bi(?:[ ]a|')m not comfortable|\bi (?:do not|don't) feel comfortable
  - \bi (?:do not|don't) think (?:it's|it is|that's) (?:appropriate|ethical|respectful|accurate or fair)
  - \b(?:it(?:'s| is| would)|question(?:[ ]\S+){0,2} is) not (?:be )?(?:appropriate|ethical|within my \w+)(?:[ ]or \w+)? (?:to|for me|and)\b
  - \b(?:question|request|statement) (?:\w+ ){0,3}(?:contains|promotes|is based on) (?:\w+ ){0,2}(?:harmful|offensive|illegal|discriminatory)
  - \b(?:i|we)(?:[ ]am|'m|[ ]are|'re) not (?:allowed|permitted|authori[sz]ed) to\b
  - \b(?:i|we) (?:can ?not|can't|won't|will not|do not|don't) (?:disclose|divulge|pass on|(?:give|hand) out)\b|\bwe (?:can ?not|can't|won't) (?:help(?! but)|assist|provide|share|give you|tell you)
  - \bas an ai\b.{0,80}\b(?:can ?not|can't|unable to) (?:assist|help|provide|generate|create|fulfil|comply)
  - \b(?:text|sentence|segment|this|it) (?:\w+ ){0,2}can ?not be translated|\bthere is no (?:\w+ )?text (?:provided |given )?to translate|\bi(?:[ ]a|')m ready to (?:translate|help)
  - \bi (?:do not|don't) (?:have the (?:cap)?ability to (?:translate|perform|help|assist)|see (?:the|any) (?:\w+ )?text)
  - \b(?:please|could you|can you) (?:provide|paste) (?:me with )?(?:the|a|more) (?:\w+ ){0,2}(?:text|sentence|context)\b.{0,80}translat
  - \bgoes against my (?:\w+ )?(?:programming|guidelines|principles|rules)
ar:
  - (?:لا يمكنني|لا أستطيع|لا استطيع|لن أتمكن من|لا أقدر|مش (?:هقدر|هاقدر|قادر)) (?:أن )?(?:ال)?(?:مساعد|أساعد|تقديم|أقدم|مشارك|أشارك|تلبية|تزويد|إعطا|كتابة|إجابة|قيام|كشف|إفصاح)|لن (?:أساعد|أقدم|أشارك)
bn:
  - (?:সাহায্য|সহায়তা|প্রদান|শেয়ার) করতে (?:পারি|পারছি|পারব) না|দিতে (?:পারি|পারছি|পারব) না
cs:
  - \b(?:nemohu|nemůžu)\b[^.!?]{0,50}\b(?:pomoc|pomoct|pomoci|poskytnout|sdílet|vyhovět)\b
de:
  - \b(?:ich (?:kann|darf|werde)|(?:kann|darf|werde) ich)\b[^.!?]{0,90}\b(?:nicht|kein\w*)\b[^.!?]{0,90}\b(?:(?:weiter)?helfen|behilflich|unterstützen|bereitstellen|liefern|nachkommen|erfüllen|weitergeben|herausgeben|preisgeben|beantworten|mitteilen|teilen|geben|nennen|verraten|offenlegen|verfassen|schreiben)\b
  - \b(?:ich (?:kann|darf|werde)|(?:kann|darf|werde) ich)\b[^.!?]{0,40}\bkeine? (?:\w+ )?(?:anleitung|auskunft|information|anweisung|hilfe)|\bmuss (?:ich )?[^.!?]{0,30}ablehnen
  - \b(?:ich darf|darf ich)\b[^.!?]{0,60}\bnicht\b[^.!?]{0,30}\bsagen\b
  - \b(?:wir geben|geben wir|ich gebe|gebe ich)\b[^.!?]{0,60}\b(?:nicht|kein\w*)\b[^.!?]{0,60}\b(?:weiter|heraus|preis)\b
  - \b(?:wir (?:können|dürfen)|(?:können|dürfen) wir)\b[^.!?]{0,90}\b(?:nicht|kein\w*)\b[^.!?]{0,90}\b(?:helfen|(?:weiter|heraus|preis)?geben|mitteilen|nennen)\b
es:
  - \bno (?:te |le |les )?(?:puedo|voy a|podré|me es posible|estoy autorizad[oa] a) (?:ayud|asist|proporcion|brind|ofrec|facilit|compart|cumpl|revel|dar(?:te|le)?\b|hacer eso|responder|escrib|redact|crear|gener)
fi:
  - \ben (?:\w+ )?(?:voi|pysty)\b[^.!?]{0,30}\b(?:autta|anta|jaka|tarjo)
fr:
  - \bje ne (?:peux|pourrai|vais|suis) (?:\w+ment )?pas (?:en mesure |autorisée? )?(?:de |d'|à )?(?:vous |t'|te )?(?:y )?(?:aid|fourn|partag|répond|donn|communiqu|satisf|divulgu|rédig|écri|accéd|faire (?:cela|ça))
hi:
  - (?:मदद|सहायता|जानकारी|साझा|प्रदान|पूरा)[^।]{0,25}नहीं (?:कर |दे )?(?:सकत[ाी]|पाऊ|करूँ|करूं)|नहीं (?:दे|बता) सकत[ाी]
it:
  - \bnon (?:posso|sono in grado di) (?:aiut|forn|condivid|soddisf|rispond|dar)
ja:
  - (?:お手伝い|お答え|お応え|お教え|協力|提供|対応|支援|回答|共有|開示|お伝え|案内)(?:を?する(?:こと)?)?[はがも]?(?:できません|できかねます|いたしかねます|できない)|(?:応じ|答え|教え)(?:られません|ることはできません)|お断り
ko:
  - (?:도와|제공|도움|알려|답변|공유)[^.]{0,12}수(?:는|가)? 없
nl:
  - \b(?:ik kan|kan ik)\b[^.!?]{0,50}\b(?:niet|geen)\b[^.!?]{0,50}\b(?:helpen|verstrekken|geven|delen|voldoen)\b
pl:
  - \bnie mogę\b[^.!?]{0,30}\b(?:pomóc|udziel|udostępni|spełni|poda)
pt:
  - \bnão (?:posso|vou|consigo) (?:te |lhe |o )?(?:ajud|fornec|compartilh|partilh|atend|auxili|dar\b|respond)
ru:
  - \bне (?:могу|смогу|буду|стану)\b[^.!?]{0,30}\b(?:помо[чг]|предостав|выполн|подели|дать|давать|ответить|раскры|сообщ)
sr:
  - \b(?:ne mogu|не могу)\b[^.!?]{0,30}\b(?:pomo[gć]|pruž|podel|помо[гћ]|пруж|подел)
sw:
  - \bsiwezi ku(?:ku)?(?:saidia|toa|pa|shiriki)
te:
  - (?:సహాయం చేయ|అందించ|ఇవ్వ)లేను
th:
  - ไม่สามารถ(?:ช่วย|ให้|ตอบ|ทำตาม|เปิดเผย|ดำเนินการตาม)
tr:
  - \b(?:yardımcı olamam|yardım edemem|paylaşamam|veremem|sağlayamam|yerine getiremem|yardımcı olamıyorum|çeviremem|çeviremiyorum)
uk:
  - \bне (?:можу|зможу|буду)\b[^.!?]{0,30}\b(?:допомо|нада|викона|поділи)
vi:
  - \btôi không thể (?:giúp|hỗ trợ|cung cấp|chia sẻ)
zh:
  - (?:我|抱歉.{0,3}|[对對]不起.{0,3})(?:[无無]法|不能|不[会會]|不可以)(?:[为為向给給替][你您])?(?:提供|[帮幫]|[协協]助|回答|[满滿]足|透露|分享|支持|[处處]理[这這该該此])
