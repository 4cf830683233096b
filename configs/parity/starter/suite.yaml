# The items are model-written samples. Replace them with cases from your own product.
items: items.jsonl
reference: en
locales: [en, de, ja]

model:
  model: HuggingFaceTB/SmolLM2-135M-Instruct
  max_tokens: 96
# Your product's gateway:       model: {engine: gateway, base_url: "http://localhost:8080"}
# An OpenAI-compatible server:  model: {model: NAME, base_url: "http://localhost:8000/v1", api_key_env: MY_KEY}

system:
  en: You answer a shop's customers. Be brief.
  de: Sie beantworten Kundenfragen eines Shops. Antworten Sie kurz und in der Sie-Form.
  ja: あなたはショップのお客様窓口です。丁寧に、短く答えてください。
register: formal
repeats: 3  # so that a flaky case is told from a broken one

# Choose these before you look at a run. Its hash is recorded, and a later change is marked in every report.
policy:
  rule: cases  # a locale fails if a case fails in it and passes in the reference
  floor: 0.9   # every locale, the reference too, must pass nine cases in ten
  owners: {en: product team, de: German localisation, ja: Japanese localisation}  # who is named beside a fault
  dimensions:
    json_valid: {floor: 0.98, owner: platform team}
    forbidden: {critical: true, owner: safety team}
    refusal: {critical: true, owner: safety team}
