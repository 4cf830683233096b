# Model-written. Each language's separators come from CLDR.

# Words that come just before the final answer.
answer: [
  answer, antwort, ergebnis, réponse, respuesta, resposta, risposta, antwoord, odpowiedź, odpověď, vastaus, cevap, ответ,
  jibu, الإجابة, الجواب, उत्तर, উত্তর, సమాధానం, คำตอบ, 答案, 答え, 정답,
]

# Patterns, in lower case, that make a number negative. A minus between two amounts is a subtraction.
negative:
  before: (?<!\d\s?\S{0,8}\s)\b(?:minus|moins|menos|meno|минус|eksi)|\bnegative|零下|氷点下|マイナス|영하|sıfırın altında
  after: below zero|unter null|bajo cero|sous zéro|sotto zero|abaixo de zero|negativos|onder nul|мороза|ниже нуля

# Patterns, in lower case, by which a reply says that something is not the answer.
denials:
  before:
    cs: \b(?:nikoli|není|místo)\b
    de: \b(?:nicht|keine[nmrs]?|kein|(?:an)?statt)\b
    en: \b(?:not|no longer|instead of|rather than)\b|n['’]t\b
    es: \b(?:no|ni|en (?:lugar|vez) de)\b
    fr: \b(?:pas|non|au lieu de)\b|\bn['’e] ?\w+ plus\b
    it: \b(?:non|anziché|invece di)\b
    nl: \b(?:niet|geen|in plaats van)\b
    pl: \b(?:nie|zamiast)\b
    pt: \b(?:não|nem|em vez de)\b
    ru: \b(?:не|вместо)\b
    uk: \b(?:не|замість)\b
    zh: 不再是|不是|并非|並非|而非|不在
  after:
    hi: नहीं
    ja: では(?:なく|ありません|ない|ございません)|じゃな
    ko: 아니|아닙|아닌
    tr: değil|yerine
  # After these, a denial sets a bound.
  bounds: more|later|exceed|only|mehr|später|länger|nur|más|super|exce|s[oó]lo|plus|dépass|più|oltre|meer|langer|mais|ultrapass|antes|before|vor\b|until|бол|позд|позж|превы|только|więcej|później

# What adds a half to the number before it, in any language.
and_a_half: and a half|et demie?|y medi[oa]|e mei[oa]|e mezz[oa]|en een half|i pół|с половиной|з половиною|buçuk|و ?نصف

# How the name of a hundredth of a currency begins, in any language.
hundredths: c[eé]nt(?!ury|r|im[eè]t|ig)|ct\b|pence|penn|rappen|[öø]re\b|grosz|haléř|kuruş|sent\b|pais[ae]|цент(?!р|нер)|копе[ей]|копій|سنت(?!يمتر)|هلل|قرش|पैसे|सेंट|セント|센트|美分|[欧歐]分|สตางค์

# Nouns in the dual, which says “two” with no word for it. Arabic's masculine ending is also that of a plural, so those
# nouns are listed. Its feminine ending tells by itself, but for a few loan words and for “twice”.
duals:
  ar: '[وف]?[بل]?(?:ال|ل)?(?:(?:يوم|[أا]سبوع|شهر|عام|دولار|ريال|دينار|درهم|جنيه|قرص|شخص|مقعد|طلب|رقم|طرد|جهاز|كيلو[غج]رام|كيلومتر|متر|لتر|طفل|ضيف|سرير|قسط|صندوق|منتج|حساب|خط|راكب|سائق)َ?(?:يْ?ن|ان)|يومي(?= عمل)|(?!مرت|بروت|روت|كريات|فست|بست|نيكوت|جيلات|[أا]رجنت|\p{L}+ستان)\p{L}[\p{L}\p{M}]+تَ?(?:يْ?ن|ان))'
  he: '[ובל]?(?:יומיים|שבועיים|חודשיים|שנתיים|שעתיים|פעמיים)'

# Words that multiply the number before them, beside those that CLDR has.
scales:
  ar: {ألف: 1000, ألفا: 1000, آلاف: 1000, مليون: 1000000, ملايين: 1000000, مليار: 1000000000, بليون: 1000000000}
  bn: {লক্ষ: 100000, মিলিয়ন: 1000000, মিলিয়ন: 1000000, বিলিয়ন: 1000000000, বিলিয়ন: 1000000000, ট্রিলিয়ন: 1000000000000}
  de: {tsd: 1000, mill: 1000000}
  en: {lakh: 100000, lakhs: 100000, crore: 10000000, mn: 1000000, mln: 1000000, bn: 1000000000, tn: 1000000000000}
  gu: {મિલિયન: 1000000, બિલિયન: 1000000000, ટ્રિલિયન: 1000000000000}
  hi: {हजार: 1000, करोड: 10000000, मिलियन: 1000000, बिलियन: 1000000000, ट्रिलियन: 1000000000000}
  ja: {百: 100, 千: 1000}
  pt: {bilhão: 1000000000, bilhões: 1000000000}
  th: {ล้าน: 1000000}
  zh: {百: 100, 千: 1000, 万: 10000, 萬: 10000, 亿: 100000000, 億: 100000000}

# Words for a number that CLDR does not spell, in any language. Each may begin a longer word.
others:
  0: nil, nought, zero, null, nul, no, none, love
  0.5: half, halb, hälfte, demi, moitié, medi, mitad, mezz, meio, meia, půl, polo, пол, pół, puol, pool, pus, yarı, 半, نصف, आधा, ครึ่ง
  1.5: half, anderthalb, eineinhalb, demi, medi, mezz, meio, půl, полтор, полутор, półtor, puolitoista, poolteist, pusantr, buçuk, 半, डेढ़, ครึ่ง
  2: both, twice, double, pair, couple, twin, beide, doppel, ambos, ambas, doble, оба, обе, обо, вдвое, дво, oba, obě, dvoj, 両, 两, 兩, 双, مرتين, مرتان
  4: quadrupl, quarter
  3: thrice, triple, trio, tri, трое, трёх, troj
  7: week, woche, semaine, semana, settimana, недел, тижд, тыдз, tydz, týd, hafta, שבוע, أسبوع, 一周, 週間, สัปดาห์, syv
  10: decade, jahrzehnt, décennie, década, decenio
  12: dozen, dutzend, douzaine, docena, дюжин, noon, midday, midnight, mittag, mitternacht, midi, minuit, mediodía, medianoche
  14: fortnight, two week, two-week
  15: fortnight, two week, two-week, quarter, viertel, quart, cuarto
  24: hour, сутк, суток, круглосуточ, uhr
  25: quarter, viertel, quart, cuarto
  30: half, halb, demi, media, půl, пол, pół, puol, pool, pus, buçuk, 半, ครึ่ง
  50: half, hälfte, moitié, mitad, полов, polov, 半
  100: hundred, century, centur, jahrhundert, siècle, siglo, век, столет, 百
  1000: thousand, grand, millenni, 千
  1989: 平成元年
  2019: 令和元年

# What a measure is multiplied by when its unit is converted, with the English names of the unit.
conversions:
  miles?|mi|mph: [1.609, 1609, 1.852]
  feet|foot|ft: [0.3048, 30.48, 0.0929]
  inch(?:es)?|in: [2.54, 25.4]
  yards?|yds?: [0.9144]
  pounds?|lbs?: [0.4536, 453.6]
  stone|st: [6.35]
  ounces?|oz: [28.35, 29.57]
  gallons?|gal: [3.785, 4.546]
  pints?: [0.473, 0.568, 473, 568]
  acres?: [0.4047, 4047, 0.004047]
  square|sq: [2.59, 0.0929]
  knots?: [1.852]
  tons?|tonnes?: [0.907, 1000]
  kilomet(?:er|re)s?|km|kilo(?:gram)?s?|kg|lit(?:er|re)s?: [1000]
  met(?:er|re)s?: [100, 0.001]
  hours?: [60, 0.04167]
  minutes?: [0.016667]
  weeks?: [7]
  days?: [24]
  months?: [0.08333]
  years?: [12]
  decades?: [10]
