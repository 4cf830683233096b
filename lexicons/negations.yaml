# Model-written. The words that negate, by language, separated by commas. A * stands for any letters.
#   words    propose a finding where the other text has no counterpart. An entailment model has the last say.
#   except   look like those, but need no counterpart: idioms, other words, and adjectives such as Czech "nezákonný".
#   implied  may be the counterpart of a negator, as "unable" is.
#   clauses  open a clause that other languages negate, as "until" does.
#   prefix   is what negates in those of the words that begin with it.
af: {words: "nie, geen, nooit, niks, niemand, nêrens, sonder, moenie, nóg"}
ar:
  words: "لا, لم, لن, ليس, ليست, ليسوا, لست, لسنا, عدم, دون, بدون, بلا, ألا, لئلا, مش, ما من, ما كان, ما كانت, ما كنت, ما عاد"
  except: "لا يزال, لا تزال, لا زال, لا زالت, لا بد, لا سيما, غير أن, غير أنه, غير أنها"
  implied: "غير"
az: {words: "deyil*, yox, yoxdur, heç, *mır, *mir, *mur, *mür, *mırlar, *mirlər, *madı*, *mədi*, *mayacaq*, *məyəcək*, *maz, *məz, *mayın, *məyin, *mamış*, *məmiş*, *mayan, *məyən, *mayıb, *məyib, *madan, *mədən", except: "dəmir, ömür, əmir, namaz"}
be: {words: "не, ні, няма, ніколі, нічога, ніхто, нідзе, ніяк*, нельга, без"}
bg: {words: "не, нито, няма*, никога, нищо, никой, никъде, никак*, без, недей*", except: "не само"}
bn:
  words: "না, নয়, নয়, নেই, নন, নই, নও, নি, নাই, ছাড়া, ছাড়া, ছাড়াই, বিনা, *েনি, *েননি, *িনি, *য়নি, *য়নি, *ননি, *বেনা, *বোনা"
  except: "তিনি, যিনি, ইনি, চিনি, কাহিনি, বাহিনি, ফিলিস্তিনি, কি না"
bs: &serbo_croatian
  words: "ne, ni, niti, nije, nisu, nisam, nisi, nismo, niste, neće, neću, nećeš, nećemo, nećete, nema, nemaju, nemam, nemaš, nemamo, nemate, nemoj*, nikad*, ništa, nitko, niko, nikog*, nikom*, nigdje, nigde, nijed*, nikak*, bez, не, ни, нити, није, нису, нисам, ниси, нисмо, нисте, неће, нећу, нећеш, нећемо, нећете, нема, немају, немам, немаш, немамо, немате, немој*, никад*, ништа, нико, никог*, ником*, нигде, нијед*, никак*, без"
  except: "ne samo, не само"
ca: {words: "no, ni, mai, cap, res, ningú, enlloc, tampoc, sense", except: "no només, no obstant, cap a, cap al, cap de setmana"}
cs:
  prefix: ne
  words: "ne, ne*, není, nikdy, nic, ničeho, ničím, nikdo, nikoho, nikomu, nikým, nikde, nikam, nijak, nikoli*, žádn*, ani, aniž, bez"
  except: "nej, ne*ý, ne*ých, ne*ého, ne*ému, ne*ým, ne*ými, ne*né, ne*ná, ne*ké, ne*vé, ne*té, ne*lé, ne*nou, ne*ost, ne*osti, ne*ostí, ne*ně, nepřímo, nedostat*k*, nebo, neboť, neboli, než, nežli, nejen*, nejlep*, nejlép*, nejv*, nejm*, nejn*, nejp*, nejr*, nejz*, nejb*, nejh*, nejk*, nejl*, nejo*, nejt*, nejú*, nejš*, nejč*, nejs*ší*, nej*ěji, nej*eji, nejd*ší*, nejdříve, nejdál*, nejspíš*, netopý*, nemovit*, nezávisl*, next, neděl, neděle, neděli, nedělní*, nemoc, nemoci, nemocí, nemocn*, nedávn*, nehod*, nebe, nebi, nebes*, nechat, nechá*, nechal*, nechám, nech, nechte, nechej*, nést, nese, nesou, nesl*, neustál*, nerv*, neur*, neutr*, negativ*, nenávi*, nebezpeč*, nevěst*, new, news, net*x, nezbytn*, nesmírn*, nefr*, neon*"
da: {words: "ikke, ej, ingen, intet, ingenting, aldrig, hverken, uden", except: "ikke kun, ikke blot, ikke desto mindre, uden for"}
de:
  words: "nicht, nichts, kein, keine, keinem, keinen, keiner, keines, keins, keinerlei, keineswegs, keinesfalls, nie, niemals, niemand*, nirgend*, weder, ohne"
  except: "nicht nur, nicht zuletzt"
  implied: "un*, *los, *lose*, *frei, *freie*, fehl*, kaum, nur, erst, statt, anstatt, egal"
  clauses: "bis, bevor, es sei denn, erst, außer"
el: {words: "δεν, δε, μην, μη, όχι, ούτε, ποτέ, τίποτα, κανείς, κανένα*, καμία, καμιά, πουθενά, χωρίς, δίχως", except: "όχι μόνο"}
en:
  words: "not, *n't, cannot, no, never, none, nobody, nothing, nowhere, neither, nor, without, dont, doesnt, didnt, isnt, wasnt, arent, cant, wont, wouldnt, couldnt, shouldnt, havent, hasnt, aint"
  except: "not only, not just, not least, or not, no matter, no doubt, no wonder, never more so, *n't care, not care, *n't mind, not to mention, why not, if not, nothing but, none other, in no time, no small, no shit, no kidding, no sooner, no end of, no fewer than, no less than, can't wait, cannot wait"
  implied: "un*, in*, im*, il*, ir*, dis*, non*, *less, *lessly, *lessness, free, fail*, lack*, miss*, refus*, absen*, exclud*, avoid*, deny, denie*, hardly, barely, scarcely, rarely, rather, instead, only, regardless, negative, beyond, far from"
  clauses: "until, till, unless, before, lest, whether, rather than, instead of, yet to, except"
es:
  implied: "in*, im*, ir*, des*, falt*, carec*, ausen*, solo, sólo"
  words: "no, ni, nunca, jamás, nada, nadie, ningún, ningun*, tampoco, sin"
  except: "no solo, no sólo, no solamente, no obstante, sin embargo, sin duda, sin dejar, o no, de nada"
et: {words: "ei, pole, polnud, poleks, mitte, ega, ära, ärge, ärgem, ärgu, ilma, kunagi, *mata", except: "mitte ainult, vaatamata, hoolimata"}
eu: {words: "ez, ezin*, ezta, inoiz, ezer*, inor*, inon, gabe*", except: "ez ezik, ez bakarrik"}
fa:
  words: "نه, نمی*, نیست*, نبود*, ندار*, نداشت*, نداد*, نکرد*, نکن*, نشد*, نشو*, نخواه*, نباید, نباش*, نتوان*, نگفت*, نرفت*, نیامد*, ندید*, نگرفت*, نرسید*, نزد*ه, نده*, هرگز, هیچ*, بدون, عدم, غیر"
  except: "نه تنها"
fi:
  implied: "epä*, *ton, *tön, *ttom*, *ttöm*, vasta, vain"
  words: "ei, en, et, emme, ette, eivät, eikä, enkä, etkä, emmekä, ettekä, eivätkä, eikö, eihän, enhän, enpä, eipä, ettei*, etten, ettet, ettemme, ellei*, ellen, muttei*, jollei*, jottei*, miksei, älä, älkää*, älköön, äläkä, ilman, *matta, *mättä"
  except: "ei vain, ei ainoastaan, huolimatta, välttämättä"
fil: {words: "hindi, di, wala, walang, huwag, wag, ayaw", except: "hindi lamang, hindi lang"}
fr:
  implied: "in*, im*, ir*, ill*, dés*, manqu*, absen*, seul*"
  words: "ne, n', pas, non, jamais, rien, aucun, aucune, aucunement, ni, nul, nulle, nullement, guère, sans"
  except: "non seulement, pas seulement, sans doute, sans cesse, ou non, ou pas, n'importe, un pas, le pas, premier pas, premiers pas, à jamais, que jamais"
gu: {words: "નથી, નહીં, નહિ, નહી, ન, નહોત*, વિના, વગર, ક્યારેય"}
he: {words: "לא, אין, אינו, אינה, אינם, אינן, איני, אינני, איננו, אל ת*, בלי, ללא, מבלי, מעולם, לעולם, בלתי, אי", except: "לא רק"}
hi: {words: "नहीं, नही, न, ना, मत, बिना, बग़ैर, बगैर", except: "मत की, मत के, मत का, न केवल, न सिर्फ, न सिर्फ़"}
hr: *serbo_croatian
hu: {words: "nem, ne, sem, se, nincs*, sincs*, soha*, semmi*, senki*, sehol, nélkül*", except: "nem csak"}
id: &malay {words: "tidak, tak, bukan*, belum, jangan*, tanpa, tiada, nggak, enggak", except: "tidak hanya, bukan hanya, bukan sahaja"}
is: {words: "ekki, ekkert, engin*, engan, enga, engu*, engar, engir, aldrei, hvorki, án", except: "ekki aðeins, ekki bara"}
it: {implied: "in*, im*, ir*, dis*, manca*, assen*, priv*, solo", words: "non, no, né, mai, niente, nulla, nessun*, neanche, nemmeno, neppure, senza", except: "non solo, non soltanto, non appena, senza dubbio, o no, che mai"}
ja:
  words: "ない, なかっ, なく, なけれ, ません, ず, ぬ, なし, 無い, 無く, 無し, 無かっ"
  except: "少な*, 危な*, 亡くな, まず, ずっと, ずつ, わずか, いずれ, はず, 必ず, 恥ず, 自ず, 絶えず, 思わず, 死ぬ, すみません, 申し訳ありません, 申し訳ございません, 申し訳ない, かもしれな*, かもしれません, なければなら*, なければなりません, なければいけ*, なければいけません, なくてはいけません, なくてはなら*, なくてはいけ*, なくてはなりません, だけでなく, だけではなく, のみならず, かかわらず, 関わらず, 違いな*, 間違いな*, 間もなく, まもなく, 少なくとも, に過ぎな*, にすぎな*, ざるを得な*, ではないか, じゃないか"
kk:
  words: "емес*, жоқ*, ешқашан, ешкім*, ештеңе*, ешқандай, *май, *мей, *майды*, *мейді*, *байды*, *бейді*, *пайды*, *пейді*, *мады*, *меді*, *бады*, *беді*, *пады*, *педі*, *маған*, *меген*, *баған, *беген*, *паған*, *пеген*, *маймы*, *меймі*, *баймы*, *беймі*, *паймы*, *пеймі*, *майтын*, *мейтін*, *байтын*, *бейтін*, *пайтын*, *пейтін*, *маңыз*, *меңіз*, *баңыз*, *беңіз*, *паңыз*, *пеңіз*, *мауы*, *меуі*, *мауға, *меуге, *маса, *месе"
  except: "немесе, маған, маңыз*, дегенмен, май"
ko:
  words: "안, 못, *않*, *없*, 아니*, 아닌*, 아닙*, 아닐*, 아냐, 못하*, 못한*, 못할*, 못합*, 못해*, 못했*, 말라*, 마세요, 마십시오, 마라, 말아*, 모르*, 모른*, 모릅*, 몰랐*, 안돼*, 안된*, 안됩*"
  except: "뿐만 아니라, 뿐 아니라, 틀림없*, 끊임없*"
lt:
  prefix: ne
  words: "ne, ne*, nėra, nė, nei, niek*, jok*, be"
  except: "ne*ingas, ne*inga, ne*ingi, ne*ingo, ne*ingų, ne*ingą, ne*ingai, ne*išk*, ne*umas, ne*umo, ne*umą, ne*umu, ne*ybė*, nes, net, netgi, neturt*, netikėt*, nedaug*, nedidel*, nemaž*, nemokam*, nepaprast*, neabejotin*, neįtikėtin*, nepriklausomyb*, nekilnojam*, nežymi*, nerim*, nesutarim*, neseniai, netoli*, netrukus, nepaisant, nebent, negu, nelaim*, neigiam*, nepriklausom*, nerv*, neur*, neutr*, nefr*, nešti, neša, nešė, nešio*, new, news, ne tik, be to, be abejo*"
lv: {prefix: ne, words: "ne, nē, nav, ne*, bez", except: "nekā, nedēļ*, nesen*, nedaudz, neliel*, nepiecieš*, neatkar*, negatīv*, nerv*, nest, new, ne tikai"}
mk: {words: "не, ни, ниту, нема*, немој*, никогаш, ништо, никој, никаде, без", except: "не само"}
mr: {words: "नाही*, न, नये*, नको*, नका, नव्हत*, नस*, नव्हे, *शिवाय", except: "शिवाय"}
ms: *malay
nb: &norwegian {words: "ikke, ikkje, ingen, intet, inkje, ingenting, aldri, verken, hverken, uten, utan", except: "ikke bare, ikke minst"}
nl: {words: "niet, niets, niks, geen, nooit, niemand, nergens, noch, zonder", except: "niet alleen, al dan niet"}
nn: *norwegian
"no": *norwegian
pl: {words: "nie, ani, nigdy, nic, niczego, niczym, nikt, nikogo, nikomu, nigdzie, żaden, żadn*, bez, brak", except: "nie tylko"}
pt: {implied: "in*, im*, ir*, des*, falt*, ausên*, só, apenas", words: "não, nao, nem, nunca, jamais, nada, ninguém, nenhum*, tampouco, sem", except: "não só, não apenas, não somente, não obstante, sem dúvida, sem deixar, ou não"}
ro: {words: "nu, n-*, nici, niciun*, nicio, niciodată, nimic, nimeni, nicăieri, fără", except: "nu doar, nu numai"}
ru:
  implied: "не*, без*, бес*, отсутств*, лишь, только"
  words: "не, ни, нет, нельзя, никогда, ничего, ничто, ничем, ничему, никто, никого, никому, никем, нигде, никуда, никак*, нечего, некому, без, невозможн*"
  except: "не только, тем не менее, не менее, чуть ли не, едва ли не, пока не, не что иное, или нет"
sk:
  prefix: ne
  words: "nie, ne*, nikdy, nič*, nikto, nikoho, nikomu, nikde, žiadn*, žiaden, ani, bez"
  except: "ne*ý, ne*ých, ne*ého, ne*ému, ne*ým, ne*ými, ne*né, ne*ná, ne*ké, ne*vé, ne*osť, ne*osti, než, nedeľ*, nemocn*, nedávn*, nehod*, nebo, nebi, nech*, nesie, neustál*, nerv*, neur*, neutr*, negatív*, nenávi*, nebezpeč*, nemec*, new, news, nie len"
sl: {words: "ne, ni, niso, nisem, nisi, nismo, niste, nista, nima*, noče*, nikoli, nič*, nihče, nikjer, noben*, niti, brez", except: "ne le, ne samo"}
sq: {words: "nuk, s', mos, jo, as, asnjë*, asgjë, askush, kurrë, pa", except: "jo vetëm"}
sr: *serbo_croatian
sv: {words: "inte, ej, icke, ingen, inget, inga, ingenting, aldrig, varken, utan", except: "inte bara, inte minst"}
sw:
  words: "si, sio, siyo, sina, sija*, siku*i, siwez*, hapana, hakuna*, hana, hawa*, haku*, haja*, hata*, hai*, hatu*, hau*, haya*, hazi*, haki*a, havi*, usi*, msi*, wasi*, asi*, bila, kamwe"
  except: "hata, hatua, hatari*, hatimaye, haya, hai, hakika, haja, hawa, usiku, usimamizi, msingi, msichana, msimu, asili*, wasiwasi, wasichana"
ta: {words: "இல்லை*, *ில்லை*, இல்லா*, *ில்லா*, அல்ல, *ாது, *ாமல், *ாதீர்கள், வேண்டாம், மாட்ட*, இன்றி"}
th: {words: "ไม่, มิได้, มิใช่, อย่า, ห้าม, ไร้, ปราศจาก", except: "อย่าง, ไม่เพียง, ไม่ว่า, หรือไม่, ไม่กี่"}
tr:
  words: "değil*, yok, yoktu*, yoksa, hiç, hiçbir*, asla, *mıyor*, *miyor*, *muyor*, *müyor*, *madı*, *medi*, *mayacak*, *meyecek*, *mayacağ*, *meyeceğ*, *mamış*, *memiş*, *maz, *mez, *mazdı*, *mezdi*, *mazlar*, *mezler*, *mazsa*, *mezse*, *mazsın*, *mezsin*, *mamalı*, *memeli*, *mamakta*, *memekte*, *maması*, *memesi*, *mamak, *memek, *mamaya, *memeye, *mayın*, *meyin*, *mayan*, *meyen*, *madan, *meden, *amam, *emem, *mayız, *meyiz, *masın, *mesin, *masa, *mese, *maksızın, *meksizin"
  except: "namaz, yılmaz, tamam, hamam, masa, medikal, komedi*, mayın, mayınlar*"
uk: {words: "не, ні, ані, немає, нема, ніколи, нічого, ніщо, ніхто, нікого, нікому, ніде, ніяк*, жод*, без, неможлив*", except: "не тільки, не лише, тим не менш*"}
ur: {words: "نہیں, نہ, مت, بغیر, بنا", except: "نہ صرف"}
vi: {words: "không, chưa, chẳng, đừng, chớ", except: "không chỉ, không những, không khí, không gian, hàng không, không quân, hay không"}
zh:
  words: "不, 没, 沒, 无, 無, 未, 非, 别, 別, 勿, 否, 莫, 毋"
  except: "不同, 不良, 不到, 不适, 不適, 不等, 不安, 不幸, 不仅, 不僅, 不但, 不过, 不過, 不断, 不斷, 不久, 不少, 不错, 不錯, 不管, 不论, 不論, 不得不, 不列, 不禁, 差不多, 对不起, 對不起, 要不然, 不然, 不只, 不止, 无论, 無論, 无数, 無數, 无线, 無線, 无人机, 無人機, 无疑, 無疑, 未来, 未來, 未成年, 非常, 非洲, 非裔, 南非, 北非, 西非, 东非, 中非, 除非, 是否, 能否, 与否, 與否, 否则, 否則, 特别, 特別, 分别, 分別, 区别, 區別, 性别, 性別, 级别, 級別, 类别, 類別, 识别, 識別, 差别, 差別, 告别, 告別, 个别, 個別, 鉴别, 辨别, 判别, 别人, 別人, 别的, 別的, 别墅, 别名, 淹没, 淹沒, 沉没, 沉沒, 没收, 沒收, 莫斯科, 莫*尔, 莫里, 莫拉, 莫妮"
