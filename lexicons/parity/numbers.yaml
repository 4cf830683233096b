# Model-written. Each language's separators come from CLDR.

# Words that come just before the final answer. Without one, the answer is the reply's last number.
answer: [
  answer, antwort, ergebnis, réponse, respuesta, resposta, risposta, antwoord, odpowiedź, odpověď, vastaus, cevap, ответ,
  jibu, الإجابة, الجواب, उत्तर, উত্তর, సమాధానం, คำตอบ, 答案, 答え, 정답,
]

# Words that multiply the number before them, by language.
scales:
  ar: {ألف: 1000, آلاف: 1000, مليون: 1000000}
  bn: {হাজার: 1000, লাখ: 100000, লক্ষ: 100000, কোটি: 10000000}
  de: {tausend: 1000, million: 1000000, millionen: 1000000, mio: 1000000}
  en: {thousand: 1000, lakh: 100000, million: 1000000}
  es: {mil: 1000, millón: 1000000, millones: 1000000}
  fr: {mille: 1000, million: 1000000, millions: 1000000}
  hi: {हज़ार: 1000, हजार: 1000, लाख: 100000, करोड़: 10000000}
  ja: {千: 1000, 万: 10000, 億: 100000000}
  ko: {천: 1000, 만: 10000, 억: 100000000}
  pt: {mil: 1000, milhão: 1000000, milhões: 1000000}
  ru: {тысяча: 1000, тысячи: 1000, тысяч: 1000, тыс: 1000, млн: 1000000, миллиона: 1000000, миллионов: 1000000}
  th: {พัน: 1000, หมื่น: 10000, แสน: 100000, ล้าน: 1000000}
  zh: {千: 1000, 万: 10000, 萬: 10000, 亿: 100000000, 億: 100000000}
