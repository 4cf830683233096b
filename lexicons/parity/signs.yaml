# Signs in a reply. Model-written; no native speaker has reviewed them. Patterns are matched in any case.

# English words that only a sentence needs, and that are no common word of another language in the Latin script.
# Two of them show a slide into English, which is the language that assistants slide into.
english: [
  about, any, anything, are, been, can, cannot, could, does, done, else, from, have, here, hello, how, if, it, know,
  let, need, not, only, our, please, should, sorry, sure, thank, thanks, that, there, they, this, try, unfortunately,
  were, what, when, which, with, would, "yes", you, your, yours, the, and, will, we, has, is, for, to, by, again,
]
# These are words elsewhere too, or stand in titles and names. They count only beside one of the others.
weak_english: [the, and, will, we, has, is, for, to, by, it, are, can, let, not, only, sorry, have, with, from, done]

# What a service says when it has failed. A short reply that opens so, perhaps after an apology, is no answer.
service_errors:
  ar: حدث خطأ|وقع خطأ|حدث خلل|الخدمة غير مت(?:اح|وفر)|خطأ (?:في الخادم|داخلي)|انتهت مهلة
  cs: (?:došlo k|nastala) (?:\w+ )?chyb|něco se pokazilo|služba (?:je \w* ?nedostupná|není \w* ?dostupná)
  de: (?:ein \w* ?fehler) (?:ist )?aufgetreten|etwas ist schief ?ge(?:laufen|gangen)|ist (?:leider |wohl )?etwas schief|dienst ist (?:\w+ ){0,2}nicht (?:verfügbar|erreichbar)
  en: an (?:\w+ )?error (?:has )?occurred|something went wrong|(?:service|server) is (?:\w+ )?(?:unavailable|overloaded)|request timed out|there was an error
  es: (?:se ha producido|se produjo|ha ocurrido|ocurrió|hubo) un error|algo (?:ha salido|salió) mal|servicio no (?:está )?disponible
  fr: une erreur (?:\w+ )?(?:s'est produite|est survenue)|un problème est survenu|service (?:est )?(?:\w+ )?indisponible
  hi: (?:एक )?त्रुटि (?:हुई|हो गई|आई)|कुछ (?:ग़?लत|गड़बड़) हो ग|सेवा (?:\S+ )?उपलब्ध नहीं
  it: si è verificato un errore|qualcosa è andato storto|servizio (?:\w+ )?non (?:è )?disponibile
  ja: (?:エラー|問題)が(?:発生|起き)|サービス[はを].{0,8}(?:利用|使用)(?:いただけ|でき)ません|タイムアウトしました
  ko: (?:오류|에러|문제)가 발생|서비스를 (?:\S+ )?(?:이용|사용)할 수 없
  nl: er is een (?:\w+ )?fout opgetreden|er (?:is|ging) iets (?:mis|fout)|dienst is (?:\w+ )?niet beschikbaar
  pl: wystąpił (?:\w+ )?błąd|coś poszło nie tak|usługa (?:jest )?(?:\w+ )?niedostępna
  pt: ocorreu um erro|algo (?:deu|correu) (?:errado|mal)|serviço (?:está )?(?:\w+ )?indisponível
  ru: (?:произошла|возникла) (?:\w+ )?ошибка|что-то пошло не так|серв(?:ис|ер) (?:\w+ )?недоступен
  th: เกิดข้อผิดพลาด|บริการไม่พร้อม
  tr: bir (?:hata|sorun) oluştu|bir şeyler (?:ters|yanlış) gitti|hizmet (?:\w+ ){0,2}kullanılamıyor
  uk: (?:сталася|виникла) (?:\w+ )?помилка|щось пішло не так|сервіс (?:\w+ )?недоступний
  zh: (?:发生|發生|出现|出現)了?.{0,3}(?:错误|錯誤)|出[错錯]了|(?:系统|系統|服务器|伺服器)(?:繁忙|错误|錯誤)|服[务務].{0,3}不可用

# "I cannot find it without the order number" asks for a detail, and declines nothing. Such a sentence names a
# `detail`, and is a question or has a word of `asking`.
detail:
  ar: رقم|رمز|بريد|معرّ?ف|تاريخ|اسم
  de: nummer|\bcode\b|e-?mail|datum|\bnamen?\b
  en: \b(?:number|id|code|reference|e-?mail|date|name)\b
  es: número|código|referencia|localizador|correo|fecha|nombre
  fr: numéro|\bcode\b|référence|e-?mail|courriel|\bdate\b|\bnom\b
  hi: नंबर|संख्या|आईडी|कोड|ईमेल|तारीख|नाम
  it: numero|codice|e-?mail|\bdata\b|\bnome\b
  ja: 番号|コード|メールアドレス|お名前|日付|ID
  ko: 번호|코드|이메일|성함|날짜
  nl: nummer|\bcode\b|e-?mail|datum|\bnaam\b
  pl: numer|\bkod|e-?mail|\bdat[aęy]\b|nazwisk
  pt: número|código|e-?mail|\bdata\b|\bnome\b
  ru: номер|\bкод|почт|\bдат[ауы]\b|\bим(?:я|ени)\b
  tr: numara|\bkod|e-posta|tarih
  zh: 号码|號碼|[单單编編][号號]|邮箱|信箱|日期|姓名
asking:
  ar: دون|أحتاج|نحتاج|تزويد[ين]|زوّ?د[ن]|إرسال|أرسل|ذكر
  de: \bohne\b|benötige|brauche|nennen sie|teilen sie|schicken sie|nenn mir|schick mir
  en: \bwithout\b|\b(?:i|we)(?:'ll| will| would)? (?:\w+ )?need\b|\b(?:send|give|tell) (?:me|us)\b|please (?:provide|share)
  es: \bsin\b|necesit|indíque|facilíte|díga(?:me|nos)|envíe(?:me|nos)
  fr: \bsans\b|besoin|indiquez|communiquez|donnez-|il me faut
  hi: बिना|चाहिए|बताएं|बताइए|भेजें
  it: \bsenza\b|bisogno|mi serve|mi indichi|mi fornisca
  ja: がないと|なしでは|がなければ|必要|お知らせ|お教え|教えて
  ko: 없이|없으면|필요|알려 ?주
  nl: \bzonder\b|nodig|geef me|geeft u
  pl: \bbez\b|potrzeb|podać|podanie|podaj
  pt: \bsem\b|precis[oa]|informe|envie
  ru: \bбез\b|нуж[ен]|назовите|укажите|сообщите|пришлите
  tr: olmadan|gerek|ihtiyac|paylaş|iletir
  zh: 没有|沒有|需要|请提供|請提供|告诉我|告訴我

# Currencies by their signs and names, in any language. A sign that several share, such as $ or ¥, is under each.
currencies:
  dollars: '\$|\b(?:USD|CAD|AUD)\b|d[oó]ll?ar|дол+ар|دولار|ドル|美[元金]|달러|डॉलर'
  euros: '€|\bEUR\b|\beuros?\b|\bевро\b|євро|يورو|ユーロ|[欧歐]元|유로|यूरो|\bavro\b'
  pounds: '£|\bGBP\b|\bpounds?\b|\bpfund\b|\blibras?\b|sterlin|фунт|جنيه|ポンド|英[镑鎊]|파운드'
  yen: '[¥￥]|\bJPY\b|\byen(?:e?s)?\b|\bиен|\bين\b|円|日[元圓]|\d ?엔'
  yuan: '[¥￥]|\b(?:CNY|RMB)\b|\byuan|юан|يوان|人民[币幣元]|\d ?元|위안'
  won: '₩|\bKRW\b|\d ?won\b|ウォン|[韩韓]元|\d ?[만천]? ?원'
  roubles: '₽|\bRUB\b|\bro?uble|\brubel|\bруб(?:л|\.)|روبل|ルーブル'
  rupees: '₹|\bINR\b|\brupee|रुप[एय]|روبية|ルピー'
  francs: '\bCHF\b|\bfrancs?\b|\bfranken\b|فرنك'
  pesos: '\$|\bMXN\b|\bpesos\b'
  reais: '\$|\bBRL\b|\d ?reais\b'
  riyals: '\b(?:SAR|QAR)\b|\briyal|ريال'
  dirhams: '\b(?:AED|MAD)\b|\bdirham|درهم|دراهم'
  dinars: '\b(?:KWD|JOD)\b|\bdinar|دينار|دنانير'
