# What families of models need beyond a prompt. docs/models.md explains the keys.
#
# A model belongs to every family that one of the rules under `when` fits, and later families override earlier ones.
# A rule fits if each of its regular expressions is found: in the model's `name` (in any case), or in its `config`,
# chat `template`, `tokenizer` files or list of `files`, or in what the template makes of a greeting: its `prompt`, and
# its `unthinking_prompt` with thinking switched off. Of an endpoint's model, only the name is known.
#
# Raise `version` when a change makes a family's stored replies wrong. They are then asked for again.

# Translation models

marian:
  when: [{config: '"model_type": *"(marian|fsmt)"'}]
  kind: translator
  tag: {spelling: '>>{}<<', codes: vocabulary, place: before}

nllb:  # and M2M-100 and mBART-50
  when: [{config: '"model_type": *"(m2m_100|nllb-moe|mbart)"'}]
  kind: translator
  tag: {codes: vocabulary, pattern: '__([a-z]{2,3})__|([a-z]{3}_[A-Z][a-z]{3})|([a-z]{2})_XX|([a-z]{2}_[A-Z]{2})', place: first_output}

mbart:  # The first mBART starts its output with the language's code, where mBART-50 has the end token before it.
  when: [{config: '(?s)\A(?!.*"decoder_start_token_id": *2\b).*"model_type": *"mbart"'}]
  version: 1
  kind: translator
  tag: {codes: vocabulary, pattern: '([a-z]{2})_XX|([a-z]{2}_[A-Z]{2})', place: decoder_start}

madlad:
  when: [{config: '"model_type": *"t5"', tokenizer: '<2de>'}]
  version: 1
  kind: translator
  tag: {spelling: '<2{}>', codes: vocabulary, place: before}

seed-x:  # Its files are those of any Mistral, so only its name tells it.
  when: [{name: 'seed[-_]x\b'}]
  version: 1
  kind: base
  prompt: seed-x
  tag: {spelling: '<{}>', codes: any, place: after}

translategemma:
  when: [{template: 'target_lang_code'}]
  prompt: translator
  tag: {codes: template, pattern: '"([a-z]{2,3}(?:-[A-Za-z0-9]+)*)": *"', place: content}

# Tokenizers and templates

tekken:  # mistral_common's tokenizer reads the control tokens of a rendered template as plain text.
  when: [{files: 'tekken\.json'}]
  version: 1
  tokenizer_options: {mistral_format: false, fix_mistral_regex: true}

tekken-only:  # No other file names its special tokens, and the prompt would lack its first.
  when: [{files: '(?s)\A(?!.*tokenizer_config\.json).*tekken\.json'}]
  tokenizer_options: {mistral_format: false, fix_mistral_regex: true, bos_token: <s>, eos_token: </s>, add_bos_token: true}
tekken-only-chat:  # With no template of its own, mistral_common writes one.
  when: [{files: '(?s)\A(?!.*tokenizer_config\.json).*tekken\.json', name: '\A(?!.*base)'}]
  kind: chat
dated:  # Templates that print the date are told a fixed one. Those that take `date_string` always were.
  when: [{template: '(?s)\A(?!.*date_string).*strftime_now'}]
  version: 1

longrope:  # Phi. Past this length vLLM scales the positions of every prompt, and transformers only of long ones.
  when: [{config: '"(longrope|su)"'}]
  usual_context: original_max_position_embeddings

# Reasoning. The marks of every family are removed from every reply, since a server may be hiding any model.

think-tags:
  reasoning:
    opens: '<(?:think|thinking|reasoning|seed:think)>|\[THINK\]'
    closes: '</(?:think|thinking|reasoning|seed:think)>|\[/THINK\]'
    tokens: [<think>, </think>, "[THINK]", "[/THINK]", "<seed:think>", "</seed:think>"]

special-think-tags:  # Decoding would drop these tokens, and leave the reasoning looking like the answer.
  when: [{tokenizer: '"content": *"(<think>|\[THINK\])",[^}]*"special": *true'}]
  version: 1

thinkers:  # Those that think unless they are told not to.
  when:
    - name: 'qwen-?3(?!.*(instruct|coder|base|embed))|smollm3(?!.*base)|glm-?(4\.[5-9]|[5-9])|gemini-(2\.5|[3-9])-flash(?!-lite)'
    - prompt: '<think>\s*\Z'
    - {prompt: '(?s)\A(?!.*</think>)', unthinking_prompt: '</think>\s*\Z'}
  thinks: unless_told

reasoners:  # Those that cannot be told not to.
  when:
    - name: '(\A|/)(o[134]|gpt-[5-9](?!.*chat))\b|gemini-(2\.5|[3-9][.\d]*)-pro|grok-(3-mini|[4-9])(?!.*non-reasoning)|qwq|magistral|deepseek-r1|reasoner|(?<!non-)reasoning|[-_]think'
    - unthinking_prompt: '<think>\s*\Z|"reasoning_effort": *"high"'
  thinks: always

deepseek-r1-distill:  # transformers 5.16 garbled its text.
  when: [{name: 'r1-distill'}]
  version: 1
  thinks: always

gpt-oss:
  when: [{name: 'gpt-oss'}, {template: '<\|channel\|>analysis'}]
  version: 1
  thinks: always
  reasoning:  # The second form of each is what is left where a server has dropped the special tokens.
    opens: '<\|channel\|>analysis|\Aanalysis(?=\p{Lu})'
    closes: '<\|channel\|>final[^<]{0,20}(?:<\|constrain\|>\w+)?<\|message\|>|assistantfinal(?: json)?|\Afinal(?=\p{Lu})'
    tokens: [<|channel|>, <|message|>]

gemma-4:  # It thinks only with `thinking: true`, but the larger ones open the channel even then.
  when: [{name: 'gemma-?4'}, {template: '<\|channel>'}]
  version: 1
  thinks: when_told
  reasoning:
    opens: '<\|channel>(?:thought)?'
    closes: '<channel\|>'
    tokens: [<|channel>, <channel|>]
muse:
  when: [{template: 'assistant to=self'}]
  version: 1
  thinks: always
  reasoning:
    opens: '\A ?to=self<\|message\|>'
    closes: '(?:\A ?|assistant )to=user<\|message\|>'
    tokens: [<|message|>]
inkling:
  when: [{template: '<\|content_thinking\|>'}]
  version: 1
  thinks: always
  reasoning:
    opens: '<\|content_thinking\|>'
    closes: '<\|content_text\|>'
    tokens: [<|content_thinking|>, <|content_text|>]
