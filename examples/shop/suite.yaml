# A small suite that loads no model. Its prompts and replies are model-written.
items: items.jsonl
reference: en
register: formal
classifier: false
repeats: 1
policy: {rule: cases, min_cases: 3}
