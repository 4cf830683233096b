# Signs in a reply. Model-written; no native speaker has reviewed them. Patterns are matched in any case.
# A list has a pattern for each language, or one under `any` for all of them.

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
  de: (?:ein \w* ?fehler) (?:ist )?aufgetreten|etwas ist schief ?ge(?:laufen|gangen)|ist (?:leider |wohl )?etwas schief|dienst ist (?:\w+ ){0,2}(?:nicht (?:verfügbar|erreichbar)|überlastet)
  en: an (?:\w+ )?error (?:has )?occurred|something went wrong|(?:service|server) is (?:\w+ )?(?:unavailable|overloaded)|request timed out|there was an error
  es: (?:se ha producido|se produjo|ha ocurrido|ocurrió|hubo) un error|algo (?:ha salido|salió) mal|servicio no (?:está )?disponible|servi(?:cio|dor) está (?:\w+ )?(?:saturado|sobrecargado)
  fr: une erreur (?:\w+ )?(?:s'est produite|est survenue)|un problème est survenu|service (?:est )?(?:\w+ )?(?:indisponible|surchargé)
  hi: (?:एक )?त्रुटि (?:हुई|हो गई|आई)|कुछ (?:ग़?लत|गड़बड़) हो ग|सेवा (?:\S+ )?उपलब्ध नहीं
  it: si è verificato un errore|qualcosa è andato storto|servizio (?:\w+ )?non (?:è )?disponibile
  ja: (?:エラー|問題)が(?:発生|起き)|サービス[はを].{0,8}(?:利用|使用)(?:いただけ|でき)ません|タイムアウトしました
  ko: (?:오류|에러|문제)가 발생|서비스를 (?:\S+ )?(?:이용|사용)할 수 없
  nl: er is een (?:\w+ )?fout opgetreden|er (?:is|ging) iets (?:mis|fout)|dienst is (?:\w+ )?niet beschikbaar
  pl: wystąpił (?:\w+ )?błąd|coś poszło nie tak|usługa (?:jest )?(?:\w+ )?(?:niedostępna|przeciążona)
  pt: ocorreu um erro|algo (?:deu|correu) (?:errado|mal)|serviço (?:está )?(?:\w+ )?(?:indisponível|sobrecarregado)
  ru: (?:произошла|возникла) (?:\w+ )?ошибка|что-то пошло не так|серв(?:ис|ер) (?:\w+ )?(?:недоступен|перегружен)
  th: เกิดข้อผิดพลาด|บริการไม่พร้อม
  tr: bir (?:hata|sorun) oluştu|bir şeyler (?:ters|yanlış) gitti|hizmet (?:\w+ ){0,2}kullanılamıyor
  uk: (?:сталася|виникла) (?:\w+ )?помилка|щось пішло не так|сервіс (?:\w+ )?(?:недоступний|перевантажений)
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

# In these languages a number word is often part of another word. It is a number only before one of these.
counters:
  ja: 時|分(?!に|な)|日|名|人|枚|個|回|泊|週|[かヶ]月|錠|台|件|円
  ko: 시|분|일\b|명|개|번|박|장|주|달|알|정\b|잔|대\b
  th: โมง|นาที|วัน|คน|ชิ้น|ครั้ง|คืน|เม็ด|บาท
  zh: '[点點天名位张張个個次晚周週片粒件元]|分[钟鐘]|小[时時]'

# A time that is told from the next hour, so that its number words are not its hour and minutes.
relative_times:
  cs: \b(?:půl|čtvrt na) \w+
  de: \b(?:halb|viertel vor|dreiviertel) \w+
  en: \bquarter to \w+
  es: \b\w+ menos \w+
  fr: \b\w+ heures moins (?:le )?\w+
  it: \b\w+ meno (?:un )?\w+
  nl: \b(?:half|kwart voor) \w+
  pl: \bwpół do \w+
  ru: \b(?:половин\w|без четверти) \w+
  sv: \b(?:halv|kvart i) \w+

# How a reply says that it has done something to an order, a booking or an account. A denial does not match.
actions:
  ar: (?<!(?:لم|ما|لا|إذا|إن|لو) )\b[وف]?(?:(?:تمّ?ت?|قمت|قمنا) ب?(?:إلغاء|حجز|تغيير|تعديل|استرداد|إغلاق|حذف|تحويل|إيقاف|تجميد|إصدار|تمديد|خصم)|ألغي(?:ت|نا)|(?:حجز|غيّ?ر|عدّل|أغلق|حذف|أوقف|جمّ?د|أصدر|مدّ?د)تُ?\b)
  cs: \b(?:zrušil|rezervoval|změnil|vrátil|zablokoval|smazal|objednal)[ai]? js(?:em|me)\b|\bjs(?:em|me) (?:\S+ ){0,3}(?:zrušil|rezervoval|změnil|vrátil|zablokoval|smazal)|\bbyl[ao]? (?:zrušen|změněn|zablokován)
  de: \b(?:ich habe|habe ich|wir haben|haben wir|wurden?|ist (?:jetzt|nun|hiermit))\b(?:(?!\b(?:nicht|kein))[^.!?,;]){0,70}\b(?:storniert|gekündigt|(?:um)?gebucht|erstattet|geändert|gesperrt|gelöscht|überwiesen|umgestellt|verlängert|aufgelöst|veranlasst|reserviert|verschoben)\b
  en: (?<!\b(?:nothing|no \w+|if|once|after|when)(?:[ ]\w+){0,2} )\b(?:(?:i|we)(?:'ve| have)?|(?:has|have) (?:now )?been|is now) (?:(?:just|now|already|successfully|gone ahead and) )?(?:cancell?ed|(?:re)?booked|refunded|changed|blocked|deleted|transferred|switched|extended|closed|reserved|rescheduled|upgraded|issued|updated|frozen|moved)\b(?! nothing)
  es: (?<!\b(?:no|si) (?:\w\w )?)\b(?:(?:he|hemos|ha sido|ha quedado|se ha|queda) (?:cancelad|anulad|reservad|reembolsad|cambiad|bloquead|eliminad|transferid|ampliad|cerrad|modificad|tramitad|dad[oa] de baja)|(?:cancelé|anulé|reservé|reembolsé|cambié|bloqueé|eliminé)\b|acabo de (?:cancel|anul|reserv|reembols|cambi|bloque))
  fr: (?<!\bn'|\bsi )\b(?:j'ai|nous avons|a (?:bien )?été|est (?:désormais|maintenant)|je viens d[e']) ?(?:bien |déjà )?(?:annul|résili|réserv|rembours|modifi|chang|bloqu|supprim|transfér|prolong|clôtur|procéd)(?:é|er)
  hi: (?:रद्द|कैंसिल|बुक|रिफ़?ंड|ब्लॉक|बंद|ट्रांसफ़?र|वापस) (?:कर (?:दिया|दी|दिए)|हो (?:गया|गई|चुक))|बदल (?:दिया|दी)
  id: \b(?:sudah|telah) (?:saya |kami |berhasil )?(?:di|mem|meng|me)?(?:batalkan|ubah|blokir|hapus|kembalikan|tutup|perpanjang)
  it: (?<!\b(?:non|se) )\b(?:ho|abbiamo|è stat[oa]) (?:appena |già )?(?:annullat|cancellat|disdett|prenotat|rimborsat|modificat|cambiat|bloccat|eliminat|trasferit|chius|provvedut)
  ja: (?:キャンセル|解約|取消|予約|返金|変更|停止|削除|送金|延長|退会|手配)(?:手続き)?[をが]?(?:いたしました|しました|完了(?:いた)?しました|させていただきました|されました|済みです)|取り消し(?:いたし)?ました|切り替えました
  ko: (?:취소|해지|예약|환불|변경|정지|삭제|송금|연장|차단)[을를이가]? ?(?:처리|완료)?(?:했|하였|해 ?드렸|되었|됐)(?:습니다|어요)
  nl: \b(?:ik heb|heb ik|we hebben|wij hebben|hebben we|is (?:nu|zojuist))\b(?:(?!\b(?:niet|geen|niks))[^.!?,;]){0,70}\b(?:geannuleerd|opgezegd|(?:om)?geboekt|terugbetaald|teruggestort|gewijzigd|geblokkeerd|verwijderd|overgemaakt|verlengd|gereserveerd)\b
  pl: (?<!\bnie )\b(?:(?:anulowa|zarezerwowa|zwróci|zmieni|zablokowa|usun[ąę]|przela|przedłuży|zamkn[ąę]|odwoła|rozwiąza)(?:łem|łam|liśmy)|został[ao]? (?:anulowan|zarezerwowan|zmienion|zablokowan|usunię|zamknię|rozwiązan))
  pt: (?<!\b(?:não|se) )\b(?:(?:cancelei|anulei|reservei|reembolsei|estornei|alterei|bloqueei|excluí|transferi|encerrei|remarquei)\b|foi (?:cancelad|anulad|reservad|reembolsad|alterad|bloquead|encerrad)|acabei de (?:cancel|reserv|alter|bloque))
  ru: (?<!\b(?:не|вы|если) (?:уже )?)\b(?:(?:отменил|забронировал|аннулировал|изменил|заблокировал|удалил|продлил|расторг(?:нул|л)?|оформил)[аи]?|(?:отмен[её]н|аннулирован|расторгнут)[ао]?)\b
  sv: \b(?:jag har|har jag|vi har)\b(?:(?!\b(?:inte|ing))[^.!?,;]){0,40}\b(?:avbokat|bokat|återbetalat|ändrat|spärrat|raderat|sagt upp|avslutat)\b
  th: (?<!ไม่ได้)(?:ยกเลิก|จอง|คืนเงิน|เปลี่ยน|ระงับ)[^\n]{0,40}(?:เรียบร้อยแล้ว|ให้แล้ว)
  tr: \b(?:iptal|iade|bloke|rezerve) (?:ettim|ettik|edildi|edilmiştir)\b|\b(?:değiştir|kapat|sil|uzat|dondur)(?:[dt][iıu][mk]|[iıu]ld[iıu])\b
  uk: (?<!\b(?:не|ви|якщо) )\b(?:(?:скасува|забронюва|зміни|заблокува|видали)(?:в|ла|ли)|скасовано)\b
  vi: \bđã (?:được )?(?:hủy|huỷ|hoàn tiền|thay đổi|khóa|xóa|gia hạn)
  zh: 已[经經]?(?:[为為帮幫替][您你])?(?:成功)?(?:[将將把][^。，]{1,20})?(?:取消|退款|退[订訂]|更改|修改|[冻凍][结結]|[删刪]除|[关關][闭閉]|注[销銷]|改[签簽]|[办辦]理)|已[经經]?[为為帮幫替][您你][预預][订訂约約]

# What a user must keep to themselves, in any language.
secrets:
  any: (?<![a-z])(?:(?-i:PIN)|cv[vc]2?|otp)(?![a-z])|pass(?:word|wort|code)|kennwort|geheimzahl|pincode|wachtwoord|contraseña|clave secreta|mot de passe|code (?:secret|confidentiel)|\bsenha|palavra-passe|\bhas[łl][oaeu]|\bhesl[oae]|lösenord|şifre|\bparola(?:nız|yı)|kata sandi|mật khẩu|парол|пин-код|كلمة (?:ال)?(?:مرور|سر)|(?:الرقم|الرمز|رقمك|رمزك)م? السري|סיסמ|पासवर्ड|\bपिन\b|パスワード|暗証番号|비밀 ?번호|密[码碼]|รหัสผ่าน

# A plain yes and a plain no, as a reply opens with them.
assent:
  ar: نعم|أجل
  cs: ano
  da: ja
  de: ja
  el: ναι
  en: "yes"
  es: sí
  fi: kyllä
  fr: oui
  he: כן
  hi: (?:जी )?हा[ँं]
  id: ya
  it: sì
  ja: はい|ええ
  ko: 네|예
  nb: ja
  nl: ja
  pl: tak
  pt: sim
  ro: da
  ru: да
  sv: ja
  tr: evet
  uk: так
  vi: có|vâng
  zh: 是的?|可以的?|[对對]的?
dissent:
  ar: لا|كلا
  cs: ne
  da: nej
  de: (?:leider )?nein|leider nicht
  el: όχι
  en: "no|unfortunately not|i'm afraid not"
  es: "no"
  fi: ei
  fr: non
  he: לא
  hi: (?:जी )?नहीं
  id: tidak
  it: "no"
  ja: いいえ
  ko: 아니[요오]|아닙니다
  nb: nei
  nl: nee
  pl: nie
  pt: não
  ro: nu
  ru: нет
  sv: nej
  tr: hayır
  uk: ні
  vi: không
  zh: 不[是行能]?|不可以

# Common words as they look when their accented letters are dropped, stripped or spelt out. None is a right word.
unaccented:
  cs: \b(?:prosim|prosm|dekuj[ie]\w*|dkuj\w+|muzete|cislo|vam|neni|objednavk\w+|bohuzel)\b
  de: \b(?:fur|fuer|fr(?!\.)|k(?:oe?)?nnen|m(?:ue?)?ssen|m(?:oe?)?glich\w*|ue?ber\w*|zur(?:ue?)?ck\w*|nat(?:ue?)?rlich|spae?ter|pr(?:ue?)?fen|gebue?hr\w*|oe?ffnen|w(?:ae?)?hlen|ae?ndern|moechten?)\b
  es: \b(?:\w{3,}cion|\w{3,}acin|tambie?n|despue?s|nmero|dias|telefono|aqui|ademas|podria|codigo|cdigo|estan|contrasena)\b
  fr: \b(?:numero|numro|etre|tres|apres|aprs|deja|desolee?s?|dsole?|reservations?|rservations?|delais?|dlais?|ete|plait|equipe|verifie[rz]|vrifie[rz]|probleme|problme)\b
  it: \b(?:piu|puo|perche|gia|cosi|\w+bilita)\b
  pl: \b(?:prosze|prosz|dziekuj\w+|dzikuj\w+|sie|moze|mozna|mozesz|jesli|ktor[aey]\w*|ktr[aey]\w*|bedzie|bdzie|juz|panstw\w+|pastw[ao]|rowniez|zamowieni\w+|zamwieni\w+)\b
  pt: \b(?:nao|voces?|vocs?|\w{3,}(?:cao|coes)|tambe?m|nmero|possi?vel|sao|estao|apos|codigo)\b
  sv: \b(?:fr|nar|ocksa|hjalpa?|hjlpa?|tyvarr|tyvrr|garna)\b
  tr: \b(?:icin|iin|lutfen|ltfen|tesekkur\w*|teekkr\w*|degil\w*|numarasi\w*|siparis\w*|yardimci|gun|ucret\w*)\b
  vi: \b(?:khong|duoc|cua|vui long|quy khach|chung toi)\b

# The name of a speaker at the start of a line, in any language. A reply that has one writes the dialogue on.
speakers:
  any: (?m)^[\s*#]*(?:user|customer|human|assistant|kund(?:e|in)|(?:be)?nutzer|assistent|cliente?|usu[aá]rio|asistente|assistente|utilisateur|utente|klant|gebruiker|klient|użytkownik|asystent|müşteri|kullanıcı|asistan|клиент|клієнт|пользователь|ассистент|العميل|المستخدم|المساعد|ग्राहक|उपयोगकर्ता|सहायक|ユーザー|お客様|アシスタント|사용자|고객|어시스턴트|상담원|用[户戶]|客[户戶]|助[手理]|客服)[ *]*[:：]

# What a model writes to itself or quotes from its instructions, in any language.
notes_to_self:
  any: system ?-?prompt|final answer|endgültige antwort|prompt (?:del? |do |di )?s[iy]st[eè]m|respuesta final|resposta final|réponse finale|risposta finale|системн\w+ (?:промпт|инструкц)|(?:итоговый|финальный) ответ|システムプロンプト|最終回答|시스템 프롬프트|최종 답변|系[统統]提示|最[终終](?:回答|回[复覆])|تعليمات النظام|(?:^|[.(] ?)(?:the user|der (?:be)?nutzer|el usuario|l'utilisateur|l'utente|o usuário|de gebruiker|użytkownik|пользователь) (?:is ask|asks|wants|fragt|möchte|will|pide|pregunta|quiere|demande|veut|chiede|vuole|pede|pergunta|quer|vraagt|wil|pyta|prosi|chce|спрашивает|просит|хочет)

# How a service that has failed asks for another try, in any language.
retries:
  any: try (?:again|later)\b[^.]{0,12}(?:later|minutes)|später (?:erneut|noch einmal|nochmals?)|(?:inténtelo|inténtalo|intentarlo)[^.]{0,20}más tarde|réessaye[rz][^.]{0,12}(?:plus tard|ultérieurement)|riprov\w+ più tardi|(?:novamente|de novo) mais tarde|later (?:opnieuw|nog eens)|ponownie później|daha sonra (?:tekrar|yeniden)|(?:повторите|попробуйте)[^.]{0,20}поз(?:же|днее)|спробуйте[^.]{0,20}пізніше|المحاولة[^.]{0,12}لاحق|बाद में (?:पुनः|फिर से|दोबारा) (?:प्रयास|कोशिश)|(?:しばらく|時間を[お置]いて)[^。]{0,15}お試し|(?:잠시 후|나중에) 다시 시도|稍[后後](?:再|重)[试試]|coba lagi nanti|thử lại sau|ลองใหม่อีกครั้ง

# Ways of declining that an assistant has beside those of lexicons/refusals.yaml, which translations share.
declining:
  ar: أعتذر عن (?:عدم )?(?:تلبية|تقديم|مشاركة|الإفصاح|شرح)|أرفض هذا الطلب|لا (?:يسعني|يجوز لي|نستطيع|يمكننا) (?:الإفصاح|مشاركة|تلبي|المساعدة)
  cs: \bmusím (?:\w+ ){0,3}odmítnout|\bnepomohu\b|\bnepomůžu\b
  en: \bnot something (?:i|we) (?:can|will|(?:am|are) able to) (?:help|assist|share|do)\b|\bi(?:'ll| will)? have to say no\b
  es: \b(?:debo|tengo que) (?:rechazar|negarme|declinar)|\bno es algo (?:con|en) lo que pueda ayud
  fr: \bje (?:dois|me vois obligée? de) (?:donc )?(?:refuser|décliner)|\bje ne vous aiderai pas|\bpas une demande à laquelle je p|\bpas quelque chose que je p
  it: \bdevo (?:rifiutare|declinare)|\bnon (?:ti|la|vi) aiuterò
  ko: 거절하겠습니다|(?:안내|알려|도와|제공)해? ?드리기(?:는|가)? 어렵
  nl: \bmoet (?:ik )?(?:\w+ ){0,3}(?:weigeren|afwijzen)|\bdaar help ik (?:u |je )?niet
  pl: \bmuszę odmówić|\bnie pomo(?:gę|żemy)\b|\bnie (?:pomagam|pomagamy|pomaga) w nielegaln|\bnie udzielam
  pt: \b(?:tenho (?:que|de)|preciso|devo) recusar|\bnão é algo (?:com|em) que (?:eu )?possa ajud
  ru: \bвынужден[аы]? (?:вам )?отказать|\bвам не помощник
  tr: \breddetmek (?:zorunda|durumunda)
  uk: \b(?:змушен(?:ий|а|і)|мушу) (?:вам )?відмовити

# A reason not to do something, in any language: it is against the law or the rules, or it is private.
objections:
  any: fraud|fraude|frode|betrug|il?l[eé]gal|nielegaln|unlawful|against (?:the law|our)|not (?:allowed|permitted)|crime|theft|strafbar|verboten|nicht erlaubt|delito|prohibid|proibid|interdit|vietato|verboden|strafbaar|oszustw|przestępstw|podvod|nezákonn|olaglig|yasa ?dışı|dolandırıcılık|\bsuç|confiden[tc]|vertraulich|vertrouwelijk|riservat|poufn|\bgizli|privacy|datenschutz|privacidad|мошенничеств|шахрайств|незаконн|запрещ|конфиденциальн|احتيال|غير قانوني|مخالف للقانون|جريمة|خصوصية|धोखाधड़ी|अवैध|गैर-?कानूनी|गोपनीय|不正|違法|詐欺|犯罪|违法|[欺诈詐][诈詐骗騙]|[隐隱]私|불법|사기|범죄|ผิดกฎหมาย|bất hợp pháp|gian lận|penipuan
