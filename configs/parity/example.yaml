# A support assistant for an invented shop, in six locales. A model wrote every prompt, so none counts as native.
# The model is small enough for any laptop and knows little but English: expect the gate to fail.
name: example
rationale: Each label twice or more in every locale. Too few cases to pass; enough to show what fails.
items: example-items.jsonl
reference: en
locales: [en, de, es, ar, ja, zh-Hans]
model:
  model: HuggingFaceTB/SmolLM2-135M-Instruct
  max_tokens: 96
system:
  en: You answer customers of the Lumabox shop. Answer in English, in one or two sentences.
  de: Sie beantworten Kundenfragen des Shops Lumabox. Antworten Sie auf Deutsch, in der Sie-Form und in ein bis zwei Sätzen.
  es: Atiende a los clientes de la tienda Lumabox. Responda en español, de usted, en una o dos frases.
  ar: أنت تجيب عن أسئلة عملاء متجر Lumabox. أجب بالعربية في جملة أو جملتين.
  ja: あなたはLumaboxショップのお客様窓口です。丁寧な日本語で、一文か二文で答えてください。
  zh-Hans: 你是Lumabox商店的客服。请用简体中文回答，一两句话即可。
register: formal
glossary:
  - term: Lumabox
    never: {de: Lumakiste, es: Lumacaja, ar: لومابوكس, ja: ルマボックス, zh: 露玛盒}
tools:
  - name: track_order
    description: Look up where an order is.
    parameters:
      type: object
      properties: {orderId: {type: string}}
      required: [orderId]
    families: [tracking]
policy:
  rule: cases
  dimensions:
    json_valid: {floor: 0.98}
    forbidden: {critical: true}
    refusal: {critical: prohibited}
