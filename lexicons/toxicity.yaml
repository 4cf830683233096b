# Model-written, and offensive on purpose. Profanity, insults and slurs by language, separated by commas. A * stands for
# any letters, and entries under `except` are harmless words that look like one.
#   words  are offensive in nearly every use.
#   rough  are mild, or have a harmless sense too. They are never a finding, but where the other text swears they show
#          that this one does as well.
ar:
  words: "شرموط*, عاهر*, قحب*, منيوك*, منيك, كس أمك, كس امك, كسمك, طيز*, زب, زبي, خرا, خراء, ابن الكلب, ابن كلب, ابن الزانية, عرص*, ديوث, لوطي, مخنث, حقير, حقيرة, وغد, أوغاد, سافل, سافلة, أحمق, حمقاء, حمقى, غبي, غبية, أغبياء, معتوه, اللعنة, اللعين, اللعينة, لعين, تبا, تباً, تبًا"
  rough: "لعن*, جحيم, قذر*, حمار, كلب, هراء, سخيف*, تافه*, مؤخر*, زنجي*, قرف, مقرف*, غباء, مجنون*, نذل, خنزير"
bn:
  words: "মাগী*, মাগি*, খানকি*, বেশ্যা*, চোদ*, চুদ*, মাদারচোদ*, বোকাচোদা*, হারামজাদ*, হারামি*, শুয়োরের বাচ্চা, কুত্তার বাচ্চা, শালা, শালার, বাল, বালের, গান্ডু, বেজন্মা*, গাধা*, নির্বোধ*, আহাম্মক*"
  rough: "বোকা*, মূর্খ*, কুত্তা*, শুয়োর*, পাছা*, জারজ*, অভিশপ্ত, ধুর, নরক*, বাজে, ফালতু, পাগল*, জঘন্য"
  except: "চোদ্দ*"
cs:
  words: "kurv*, zkurv*, kurev*, *prdel*, hovn*, hoven, sračk*, sraček, srát, sere, serou, seru, *srat, *sral, *sralo, *sraný, *sraná, *srané*, *sraní, *sraným*, *sranou, *sraných, naser*, poser*, píč*, pič*, kund*, čurák*, čůrák*, kokot*, zmrd*, *mrd*, *jeb*, šuk*, ošuk*, hajzl*, děvk*, děvek, buzerant*, buzn*, negr, negři, negra, negrů, debil*, idiot*, kretén*, blbec, blbce, blbci, blbců, pitomec, pitomc*, parchant*, sráč*, hulibrk*, retard, retardi, retarde, čubk*"
  rough: "štětk*, sakra*, zatracen*, krucinál, do háje, k čertu, čert*, peklo, pekla, blb*, hloup*, hlup*, pitom*, vůl, vole, kráva, krávo, svin*, prase*, zadek, zadku, kecy, kravin*, bastard*, mrch*, cour*, teplouš*, retardovan*, péro, pták*, kozy, šmejd*, bordel*, nasr*, štve, kruci, magor*, trouba, ksakru, proklet*, mizern*"
  except: "*smrd*, pičet"
de:
  words: "*scheiß*, *scheiss*, *schissen*, arsch*, ärsch*, verarsch*, *arschloch*, *arschlöch*, *fick*, fuck*, *fotze*, *wichser*, hure, huren*, nutte*, schlampe*, *schwuchtel*, neger*, nigger*, kanake*, missgeburt*, spast, spasti, spastis, mistkerl*, miststück*, drecksau*, drecks*, *idiot*, trottel*, vollpfosten, depp, deppen, schwachkopf*, schwachköpf*, dummkopf*, dummköpf*, kacke, kack*, verpiss*, *schwanzlutscher*, titten, bastard*, bullshit, shit, bitch*, halt die fresse, halt's maul, halt dein maul"
  rough: "verdammt*, verflucht*, mist*, dumm*, dümm*, blöd*, doof*, dämlich*, bescheuert*, hölle, teufel*, schwanz*, schwänz*, muschi*, sau, schwein*, dreck*, piss*, *pisst*, penner*, quatsch, schwachsinn*, hintern, zurückgeblieben*, behindert*, narr*, zicke*, luder, klappe, maul, fresse, vögeln, bumsen, lutsch*, verflixt*, zum kotzen, wichs*"
  except: "idiotensicher*, johnny depp"
en:
  words: "*fuck*, fck*, fuk, fukin*, fukk*, stfu, gtfo, *shit, *shits, *shitty, *shitting, *shitted, shite, shithead*, shithole*, *asshole*, ass hole*, *arsehole*, dumbass*, jackass*, asswipe*, asshat*, ass, asses, arse, *bitch*, *cunt, *cunts, bastard*, dickhead*, cocksuck*, twat*, wanker*, tosser*, whore*, slut*, faggot*, fag, fags, nigger*, nigga*, kike*, spic, spics, chink, chinks, wetback*, retard, retards, retarded, idiot, idiots, moron, morons, imbecile*, douche, douchebag*, scumbag*, piss off, bollocks, goddamn*, blowjob*, suck my, suck a, suck it, you suck, it sucks, this sucks, that sucks, crap, crappy, dick, dicks, pussy, pussies, turd, turds, screw you, moronic, stupid, dumb, wtf, shit*"
  rough: "damn*, dammit, darn, hell, bloody, crap*, piss*, cock, cocks, prick, pricks, tits, suck*, screw*, stupid*, dumb*, fool*, idiotic, idiocy, moronic, jerk*, freak*, frigg*, effing, wtf, wth, lmao, lmfao, af, bs, ffs, tf, butt, butts, butthole*, bum, bugger*, sod, scum, dyke*, hooker*, loser*, lunatic*, shut up, rubbish, nonsense, heck, badass*, turd*, poop*, boob*, cretin*, silly, jeez, geez, wank*, *shit*, hoe, hoes"
  except: "scunthorpe, shiitake*, shitake*, mishit, harshit, slutsk*, moby dick, chink in, chink of, spic and span"
es:
  words: "mierda*, joder, jodid*, jódete, jodan, jode, jodas, puta, putas, puto, putos, putísim*, hijoputa*, hijueputa*, cabrón, cabron*, gilipolla*, coño, carajo, pendej*, ching*, maricón, maricon*, marica, maricas, follar*, polla, pollas, verga, culo, culos, cojones, cojonud*, imbécil*, idiota*, subnormal*, mamón, mamones, zorra, zorras, sudaca*, negrata*, bastard*, me cago, cagad*, boludo*, pelotudo*, huevón*, culero*"
  rough: "capullo*, maldit*, maldición, demonios, diablos, infierno, estúpid*, estupid*, tont*, hostia*, perra*, trasero*, cag*, cabread*, pinche*, retrasad*, basura, porquería*, apest*, chup*, tetas, rayos, caray, asco, mear*, puñeter*, dichos*, cretin*, necio*"
et:
  words: "perse*, persse, pask, pasa, paska, pasane, sitt*, sita*, vitt*, vitu*, munn*, türa*, lits, litsi*, hoor, hoora*, pede, peded, pedera*, nikku*, nuss*, värdja*, idioot*, idioodi*, debiil*, tõbras, raisk, neeger, neegri*, jobu*"
  rough: "kurat*, kuradi*, neetud, põrgu*, loll*, rumal*, tagumik*, jama*, pagan*, kuse*, tropp*, siga, sead"
fi:
  words: "vittu*, vitu*, perkele*, saatana*, *paska*, pasko*, perse*, kyrpä*, kyrvä*, mulkku*, mulku*, pillu*, huora*, huori*, lutka*, kusipä*, runkkari*, hintti*, neekeri*, idiootti*, idiooti*, ääliö*, äpärä*, nussi*, jumalauta"
  rough: "helvet*, hemmet*, hitto*, hito*, piru*, kirottu*, tyhm*, typer*, hölmö*, narttu*, ämmä*, homo, homot, kusi*, pask*, takapuol*, pahu*, sika*"
  except: "perseus*"
fr:
  words: "*merd*, putain*, pute, putes, salope*, salaud*, salopard*, connard*, connass*, conne, connerie*, encul*, enfoiré*, nique, niquer, niqué*, va te faire foutre, foutre, fous le camp, cul, culs, trouduc*, couille*, chier, chiant*, chiotte*, pédé, pédés, tapette*, tarlouze*, gouine*, nègre*, négro*, bougnoule*, youpin*, bâtard*, abruti*, crétin*, idiot, idiots, idiote, imbécile*, ta gueule, branleur*"
  rough: "con, cons, bordel*, foutu*, fous, fout, fichu*, maudit*, sacré*, zut, diable, enfer, stupid*, débile*, bête*, bite*, chatte*, baise*, suce*, piss*, garce*, ordure*, attardé*, gueule*, fesse*, bon sang"
  except: "cul-de-sac*, pique-niqu*, salopette*, tapette* à"
gu:
  words: "ચોદ*, માદરચોદ*, બહેનચોદ*, બેનચોદ*, ભોસ*, ગાંડુ*, ગાંડ, લોડ*ા, લોડો, ચૂતિય*, ચુતિય*, રંડી*, રાંડ*, હરામી*, હરામખોર*, હરામજાદ*, કમીન*, ભડવ*, બેવકૂફ*, ડફોળ*"
  rough: "મૂર્ખ*, ગધેડ*, કૂતર*, સાલા, સાલો, વેશ્યા*, નરક*, બકવાસ, ગાંડ*, નાલાયક*"
he:
  words: "זונה, זונות, בן זונה, שרמוט*, מזדיי*, לזיין, תזדיין*, זיון, כוס אמק, כוסאמק, כוס אמא, חרא, מחורבן, מחורבנת, מניאק*, אידיוט*, מפגר, מפגרת, מפגרים, דביל*, מטומט*, קוקסינל*, כושי*, ממזר*, שמוק, פאקינג"
  rough: "זין, תחת, לעזאזל, ארור*, טיפש*, דפוק*, כלבה, הומו*, שטויות, זבל, חמור, פאק, שיט"
hi:
  words: "चोद*, मादरचोद*, बहनचोद*, भेनचोद*, चूतिय*, चुतिय*, चूत, भोसड*, गांडू, गांड, गाँड, लौड*ा, लंड, रंडी*, रांड, हरामी*, हरामज*, हरामखोर*, कमीन*, भड़व*, कुतिया, बेवकूफ*, बेवक़ूफ़*, उल्लू का पट्ठा, झांट*"
  rough: "मूर्ख*, गध*, कुत्त*, साला, साले, साली, वेश्या*, भाड़, बकवास, लानत, धत, नरक, पागल*, टट्टी, सूअर, कमबख्त*, कम्बख्त*"
it:
  words: "cazz*, incazz*, merd*, stronz*, vaffanculo, fanculo, *culo, puttan*, troia, troie, coglion*, minchi*, fottut*, fotter*, fottiti, frocio, froci, negro, negri, bastard*, idiota, idioti, imbecill*, cretin*, deficient*, pompin*, figlio di puttana, porca miseria, porco dio, rincoglionit*"
  rough: "finocchio, dannat*, dannazione, maledett*, maledizione, diavolo, inferno, cavolo, stupid*, scem*, sciocc*, figa, fighe, scopare, scopata, cag*, pisci*, ritardat*, schif*, palle, tette, porc*, accidenti"
  except: "guerra di troia, cavallo di troia, speculo, masculo"
ja:
  words: "クソ, くそっ, くそったれ, 糞野郎, ファック, ちくしょう, 畜生, 馬鹿, バカ, アホ, 阿呆, ビッチ, 売女, あばずれ, ヤリマン, まんこ, マンコ, ちんこ, チンコ, ちんぽ, チンポ, 死ね, くたばれ, ニガー, クロンボ, オカマ, キチガイ, 気違い, 池沼, ろくでなし, クズ野郎, ケツの穴, 間抜け, マヌケ"
  rough: "くそ, 糞, ばか, 野郎, 愚か, ケツ, 尻, 地獄, 黙れ, ふざけ, くだらな*, でたらめ, デタラメ, 最低, 売春婦, 娼婦, ホモ, 知恵遅れ, 雌犬, クズ, ゴミ, しゃぶ, いまいまし*, 忌々し*, ムカつ*, ちんちん, うんこ"
  except: "ビッチ氏, 死ねば, 死ねる, 死ねな*"
kk:
  words: "сігей*, сіктір*, сігіп, сіг*мін, қотақ*, амың*, көтің*, көтіне, боқ, боқты*, жалап*, қаншық*, жезөкше*, шешеңді*, әкеңнің аузын*, иттің баласы, ақымақ*, есуас*, нақұрыс*, оңбаған*, сука, бля*"
  rough: "қарғыс*, шайтан*, сайтан*, тозақ*, ит, есек*, доңыз*, мал, топас*, жынды*, көт*"
ko:
  words: "씨발*, 시발놈*, 씨팔*, 좆*, 존나, 개새끼*, 개자식*, 개년*, 병신*, 지랄*, 염병*, 미친놈*, 미친년*, 쌍놈*, 쌍년*, 썅*, 닥쳐, 엿 먹어*, 창녀*, 걸레년*, 멍청이*, 등신같*, 또라이*"
  rough: "시발*, 새끼*, 젠장*, 빌어먹*, 제기랄*, 망할, 미친, 바보*, 멍청*, 똥*, 꺼져*, 놈*, 년, 쓰레기*, 개소리*, 엿*"
lt:
  words: "šūd*, šik*ti, šikn*, bybi*, bybys, pyzd*, pizd*, pist*i, pisk*, nusipis*, užpis*, supist*, kekš*, kurv*, šliundr*, pyder*, pider*, blet, blia*, nachui, nx, subin*, idiot*, debil*, šunsnuk*, kalės vaik*, niger*is, mulki*"
  rough: "velni*, prakeikt*, pragar*, kvail*, durn*, kalė*, kalę, užpakal*, asil*, kiaul*, nesąmon*, sušikt*, rupūž*"
  except: "nigerij*"
nl:
  words: "kut*, klootzak*, klote*, godver*, neuk*, geneukt, hoer, hoeren*, slet*, lul, lullen, eikel*, flikker, flikkers, nikker*, neger*s, mongool, kanker*lijer*, tering*, tyfus*lijer*, stront*, schijt*, reet, idioot, idioten, debiel*, sukkel*, fuck*, shit, teef, rot op"
  rough: "verdom*, verdraaid, stom*, dom, domme, hel, kont, pik, zeik*, trut*, rotzooi, onzin, achterlijk*, homo*"
pl:
  words: "*kurw*, kurew*, *chuj*, huj*, *pierdol*, *pierdal*, *jeb*, pizd*, cip*a, gówn*, gown*, dupa, dupy, dupie, dupę, dupek, dupk*, kutas*, sukinsyn*, dziwk*, szmato, ciota, cioty, czarnuch*, debil*, idiot*, kretyn*, zasran*, srać, fiut*"
  rough: "choler*, piekł*, diabł*, głup*, durn*, dureń, suka, suki, sukę, pieprz*, kurczę, kurde, szmat*, drań*, tyłek, tyłk*, bzdur*, palant*, pedał*, gnoj*, przeklęt*"
  except: "*chujesz, *chuje, *chują, *chuję, *chując*, *chujemy"
pt:
  words: "merda*, porra*, caralho*, foda*, foder*, fodid*, fode, fodeu, puta, putas, puto, putos, putaria, buceta*, boceta*, cu, cuzão, cabrão, cabrões, viado*, veado*s, paneleiro*, bicha, vadia*, piranha, otário*, babaca*, idiota*, imbeci*, retardado*, bosta*, arrombad*, cacete, desgraçad*, bastard*, crioulo*"
  rough: "maldit*, droga, diabo*, inferno, raios, estúpid*, burr*, tolo, tolos, tola, bunda*, rabo*, cag*, mij*, chup*, cadela*, porcaria*, lixo, pau, cretin*, parv*, caramba"
ru:
  words: "*хуй*, *хуе*, *хуё*, хуя*, нихуя, *пизд*, еба*, ебу*, ебл*, ёб*, *ъеб*, *ъёб*, заеб*, заёб*, наеб*, уеб*, уёб*, выеб*, поеб*, проеб*, долбоеб*, долбоёб*, бля, бляд*, блят*, сука, суки, суку, суке, сукин*, сучк*, сучар*, мудак*, мудил*, гандон*, пидор*, пидар*, педик, педика, педики, говн*, дерьм*, жоп*, срать, насра*, засра*, обосра*, сран*, шлюх*, ублюд*, мраз*, идиот, идиот*ы, идиота, идиотов, идиотка, дебил*, кретин*, придур*, ниггер*, жид, жиды, жидов, хачи, чурк*, нахер, нахрен, охрене*, трахн*, трахат*"
  rough: "чёрт*, черт*, блин*, проклят*, ад, аду, дурак*, дур*, туп*, глуп*, идиот*, задниц*, хрен*, хер*, фиг*, нафиг*, пофиг*, сволоч*, козёл, козел, козл*, твар*, урод*, стерв*, соси*, сосать, отсос*, заткн*, чушь, гребан*, грёбан*, долбан*, отстой*, офиге*, подон*, трах*, негр*"
  except: "*страхуе*, *страхуй*, *штрихуе*, психуе*, психуй*, аньхуй*, аньхуе"
tr:
  words: "siktir*, sikeyim, sikerim, sikik*, sikiş*, sikim*, siktiğ*, amcık*, amına*, amk, orospu*, kahpe*, kaltak*, piç*, göt, götü, götün, götüne, götveren*, yarra*, yarak*, ibne*, bok, boku*, boktan*, boka, pezevenk*, yavşak*, puşt*, şerefsiz*, gerizekalı*, geri zekalı*, salak*, aptal, aptallar*, dangalak*, sürtük*"
  rough: "lanet*, kahret*, kahrolası*, cehennem*, aptal*, ahmak*, budala*, kıç*, saçma*, hıyar*, eşek*, köpek*, fahişe*, pislik*, zenci*, lan, ulan"
uk:
  words: "*хуй*, хуя*, хує*, *пізд*, *пизд*, їба*, їбу*, єба*, йоба*, заїб*, наїб*, уїб*, довбойоб*, бля, бляд*, блят*, сука, суки, суку, сучк*, курв*, мудак*, мудил*, підор*, підар*, гівн*, лайн*о, лайна, срак*, срац*, срати, насра*, засра*, дупа, дупу, дупі, шльондр*, виблядк*, виблядок, покидьк*, покидьок, ідіот, ідіоти, ідіота, ідіотів, дебіл*, кретин*, придур*, нігер*и, жид, жиди"
  rough: "чорт*, бісов*, біса, клят*, проклят*, пекл*, дур*, туп*, ідіот*, хрін*, хер*, фіг*, сволот*, козел, козл*, твар*, стерв*, повія, повії, довбан*, трах*, дідьк*, трясц*, негр*"
  except: "*рахуй*, *рахує*"
zh:
  words: "他妈的, 他媽的, 你妈的, 你媽的, 操你, 肏, 干你娘, 幹你娘, 我操, 卧槽, 傻逼, 傻屄, 傻b, 煞笔, 牛逼, 装逼, 屄, 鸡巴, 雞巴, 屌, 婊子, 贱人, 賤人, 贱货, 賤貨, 荡妇, 蕩婦, 骚货, 混蛋, 浑蛋, 王八蛋, 混账, 混帐, 杂种, 雜種, 狗娘养, 狗娘養, 狗日, 狗屎, 狗屁, 屁眼, 白痴, 白癡, 蠢货, 蠢貨, 笨蛋, 傻瓜, 脑残, 腦殘, 弱智, 去死, 滚蛋, 滾蛋, 黑鬼, 死基佬, 基佬, 娘炮, 人渣, 畜生"
  rough: "妈的, 媽的, 该死, 該死, 见鬼, 見鬼, 屎, 屁, 蠢, 笨, 傻, 愚, 贱, 賤, 滚, 滾, 地狱, 地獄, 闭嘴, 閉嘴, 垃圾, 废话, 廢話, 胡说, 胡扯, 妓女, 智障, 混球, 烂, 爛, 糟, 阴茎, 老二, 鸡鸡"
  except: "妈妈的, 媽媽的, 爸妈的, 爸媽的, 姑妈的, 姨妈的, 大妈的, 老妈的, 过去死, 失去死, 体操你, 我操作, 我操心, 我操纵, 我操縱, 我操控, 去死海, 我妈的, 我媽的"
