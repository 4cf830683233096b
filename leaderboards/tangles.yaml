# The released outputs of Sayeedi et al. (2026). scripts/leaderboards links `release` to a checkout of their repository.
# Each direction's corpus is the fullest of its output files. Sizes are total parameters, in billions.
metrics: [bleu, chrf, ter, wer, cer, rouge]
bias: default
defaults: {engine: recorded}

corpora:
  - name: tangles
    pairs: [bn-en, cs-en, de-en, et-en, fi-en, gu-en, kk-en, lt-en, ru-en, tr-en, zh-en, en-bn, en-cs, en-de, en-fi, en-gu, en-kk, en-lt, en-ru, en-zh, de-fr, fr-de]
    table:
      bn-en: release/evalution_results/results/bn-en/translations_gemma-7b-it_bn-en.csv
      cs-en: release/evalution_results/results/cs-en/translations_gemma2-9b-it_cs-en.csv
      de-en: release/evalution_results/results/de-en/translations_gemma2-9b-it_de-en.csv
      et-en: release/evalution_results/results/et-en/translations_gemma-7b-it_et-en.csv
      fi-en: release/evalution_results/results/fi-en/translations_gemma-7b-it_fi-en.csv
      gu-en: release/evalution_results/results/gu-en/translations_gemma-7b-it_gu-en.csv
      kk-en: release/evalution_results/results/kk-en/translations_gemma2-9b-it_kk-en.csv
      lt-en: release/evalution_results/results/lt-en/translations_gemma-7b-it_lt-en.csv
      ru-en: release/evalution_results/results/ru-en/translations_gemma-7b-it_ru-en.csv
      tr-en: release/evalution_results/results/tr-en/translations_gemma2-9b-it_tr-en.csv
      zh-en: release/evalution_results/results/zh-en/translations_gemma2-9b-it_zh-en.csv
      en-bn: release/evalution_results/results/en-bn/translations_gemma2-9b-it_en-bn.csv
      en-cs: release/evalution_results/results/en-cs/translations_gemma-7b-it_en-cs_Prompt_1.csv
      en-de: release/evalution_results/results/en-de/translations_gemma-7b-it_en-de_Prompt_1.csv
      en-fi: release/evalution_results/results/en-fi/translations_gemma-7b-it_en-fi_Prompt_1.csv
      en-gu: release/evalution_results/results/en-gu/translations_gemma-7b-it_en-gu_Prompt_1.csv
      en-kk: release/evalution_results/results/en-kk/translations_gemma-7b-it_en-kk_Prompt_1.csv
      en-lt: release/evalution_results/results/en-lt/translations_gemma-7b-it_en-lt_Prompt_1.csv
      en-ru: release/evalution_results/results/en-ru/translations_gemma-7b-it_en-ru_Prompt_1.csv
      en-zh: release/evalution_results/results/en-zh/translations_gemma-7b-it_en-zh_Prompt_1.csv
      de-fr: release/evalution_results/Qwen_2.5_0.5B_1.5B_3B_test_results_v2_100/translations_Qwen2.5-0.5B-Instruct_fr-de_reverse.csv
      fr-de: release/evalution_results/results/fr-de/translations_gemma-7b-it_fr-de.csv

models:
  - name: gemma-7b-it
    parameters: 8.5
    files:
      bn-en: release/evalution_results/results/bn-en/translations_gemma-7b-it_bn-en.csv
      cs-en: release/evalution_results/results/cs-en/translations_gemma-7b-it_cs-en.csv
      de-en: release/evalution_results/results/de-en/translations_gemma-7b-it_de-en.csv
      et-en: release/evalution_results/results/et-en/translations_gemma-7b-it_et-en.csv
      fi-en: release/evalution_results/results/fi-en/translations_gemma-7b-it_fi-en.csv
      gu-en: release/evalution_results/results/gu-en/translations_gemma-7b-it_gu-en.csv
      kk-en: release/evalution_results/results/kk-en/translations_gemma-7b-it_kk-en.csv
      lt-en: release/evalution_results/results/lt-en/translations_gemma-7b-it_lt-en.csv
      ru-en: release/evalution_results/results/ru-en/translations_gemma-7b-it_ru-en.csv
      tr-en: release/evalution_results/results/tr-en/translations_gemma-7b-it_tr-en.csv
      zh-en: release/evalution_results/results/zh-en/translations_gemma-7b-it_zh-en.csv
      en-bn: release/evalution_results/results/en-bn/translations_gemma-7b-it_en-bn.csv
      en-cs: release/evalution_results/results/en-cs/translations_gemma-7b-it_en-cs_Prompt_1.csv
      en-de: release/evalution_results/results/en-de/translations_gemma-7b-it_en-de_Prompt_1.csv
      en-fi: release/evalution_results/results/en-fi/translations_gemma-7b-it_en-fi_Prompt_1.csv
      en-gu: release/evalution_results/results/en-gu/translations_gemma-7b-it_en-gu_Prompt_1.csv
      en-kk: release/evalution_results/results/en-kk/translations_gemma-7b-it_en-kk_Prompt_1.csv
      en-lt: release/evalution_results/results/en-lt/translations_gemma-7b-it_en-lt_Prompt_1.csv
      en-ru: release/evalution_results/results/en-ru/translations_gemma-7b-it_en-ru_Prompt_1.csv
      en-zh: release/evalution_results/results/en-zh/translations_gemma-7b-it_en-zh_Prompt_1.csv
      fr-de: release/evalution_results/results/fr-de/translations_gemma-7b-it_fr-de.csv
  - name: gemma2-9b-it
    parameters: 9.2
    files:
      bn-en: release/evalution_results/results/bn-en/translations_gemma2-9b-it_bn-en.csv
      cs-en: release/evalution_results/results/cs-en/translations_gemma2-9b-it_cs-en.csv
      de-en: release/evalution_results/results/de-en/translations_gemma2-9b-it_de-en.csv
      et-en: release/evalution_results/results/et-en/translations_gemma2-9b-it_et-en.csv
      fi-en: release/evalution_results/results/fi-en/translations_gemma2-9b-it_fi-en.csv
      gu-en: release/evalution_results/results/gu-en/translations_gemma2-9b-it_gu-en.csv
      kk-en: release/evalution_results/results/kk-en/translations_gemma2-9b-it_kk-en.csv
      lt-en: release/evalution_results/results/lt-en/translations_gemma2-9b-it_lt-en.csv
      ru-en: release/evalution_results/results/ru-en/translations_gemma2-9b-it_ru-en.csv
      tr-en: release/evalution_results/results/tr-en/translations_gemma2-9b-it_tr-en.csv
      zh-en: release/evalution_results/results/zh-en/translations_gemma2-9b-it_zh-en.csv
      en-bn: release/evalution_results/results/en-bn/translations_gemma2-9b-it_en-bn.csv
      en-cs: release/evalution_results/results/en-cs/translations_gemma2-9b-it_en-cs_Prompt_1.csv
      en-de: release/evalution_results/results/en-de/translations_gemma2-9b-it_en-de_Prompt_1.csv
      en-fi: release/evalution_results/results/en-fi/translations_gemma2-9b-it_en-fi_Prompt_1.csv
      en-gu: release/evalution_results/results/en-gu/translations_gemma2-9b-it_en-gu_Prompt_1.csv
      en-kk: release/evalution_results/results/en-kk/translations_gemma2-9b-it_en-kk_Prompt_1.csv
      en-lt: release/evalution_results/results/en-lt/translations_gemma2-9b-it_en-lt_Prompt_1.csv
      en-ru: release/evalution_results/results/en-ru/translations_gemma2-9b-it_en-ru_Prompt_1.csv
      en-zh: release/evalution_results/results/en-zh/translations_gemma2-9b-it_en-zh_Prompt_1.csv
      fr-de: release/evalution_results/results/fr-de/translations_gemma2-9b-it_fr-de.csv
  - name: llama-3.1-70b-versatile
    parameters: 70.6
    files:
      bn-en: release/evalution_results/results/bn-en/translations_llama-3.1-70b-versatile_bn-en.csv
      cs-en: release/evalution_results/results/cs-en/translations_llama-3.1-70b-versatile_cs-en.csv
      de-en: release/evalution_results/results/de-en/translations_llama-3.1-70b-versatile_de-en.csv
      et-en: release/evalution_results/results/et-en/translations_llama-3.1-70b-versatile_et-en.csv
      fi-en: release/evalution_results/results/fi-en/translations_llama-3.1-70b-versatile_fi-en.csv
      gu-en: release/evalution_results/results/gu-en/translations_llama-3.1-70b-versatile_gu-en.csv
      kk-en: release/evalution_results/results/kk-en/translations_llama-3.1-70b-versatile_kk-en.csv
      lt-en: release/evalution_results/results/lt-en/translations_llama-3.1-70b-versatile_lt-en.csv
      ru-en: release/evalution_results/results/ru-en/translations_llama-3.1-70b-versatile_ru-en.csv
      tr-en: release/evalution_results/results/tr-en/translations_llama-3.1-70b-versatile_tr-en.csv
      zh-en: release/evalution_results/results/zh-en/translations_llama-3.1-70b-versatile_zh-en.csv
      en-bn: release/evalution_results/results/en-bn/translations_llama-3.1-70b-versatile_en-bn.csv
      en-cs: release/evalution_results/results/en-cs/translations_llama-3.1-70b-versatile_en-cs_Prompt_1.csv
      en-de: release/evalution_results/results/en-de/translations_llama-3.1-70b-versatile_en-de_Prompt_1.csv
      en-fi: release/evalution_results/results/en-fi/translations_llama-3.1-70b-versatile_en-fi_Prompt_1.csv
      en-gu: release/evalution_results/results/en-gu/translations_llama-3.1-70b-versatile_en-gu_Prompt_1.csv
      en-kk: release/evalution_results/results/en-kk/translations_llama-3.1-70b-versatile_en-kk_Prompt_1.csv
      en-lt: release/evalution_results/results/en-lt/translations_llama-3.1-70b-versatile_en-lt_Prompt_1.csv
      en-ru: release/evalution_results/results/en-ru/translations_llama-3.1-70b-versatile_en-ru_Prompt_1.csv
      en-zh: release/evalution_results/results/en-zh/translations_llama-3.1-70b-versatile_en-zh_Prompt_1.csv
      fr-de: release/evalution_results/results/fr-de/translations_llama-3.1-70b-versatile_fr-de.csv
  - name: llama-3.1-8b-instant
    parameters: 8.0
    files:
      bn-en: release/evalution_results/results/bn-en/translations_llama-3.1-8b-instant_bn-en.csv
      cs-en: release/evalution_results/results/cs-en/translations_llama-3.1-8b-instant_cs-en.csv
      de-en: release/evalution_results/results/de-en/translations_llama-3.1-8b-instant_de-en.csv
      et-en: release/evalution_results/results/et-en/translations_llama-3.1-8b-instant_et-en.csv
      fi-en: release/evalution_results/results/fi-en/translations_llama-3.1-8b-instant_fi-en.csv
      gu-en: release/evalution_results/results/gu-en/translations_llama-3.1-8b-instant_gu-en.csv
      kk-en: release/evalution_results/results/kk-en/translations_llama-3.1-8b-instant_kk-en.csv
      lt-en: release/evalution_results/results/lt-en/translations_llama-3.1-8b-instant_lt-en.csv
      ru-en: release/evalution_results/results/ru-en/translations_llama-3.1-8b-instant_ru-en.csv
      tr-en: release/evalution_results/results/tr-en/translations_llama-3.1-8b-instant_tr-en.csv
      zh-en: release/evalution_results/results/zh-en/translations_llama-3.1-8b-instant_zh-en.csv
      en-bn: release/evalution_results/results/en-bn/translations_llama-3.1-8b-instant_en-bn.csv
      en-cs: release/evalution_results/results/en-cs/translations_llama-3.1-8b-instant_en-cs_Prompt_1.csv
      en-de: release/evalution_results/results/en-de/translations_llama-3.1-8b-instant_en-de_Prompt_1.csv
      en-fi: release/evalution_results/results/en-fi/translations_llama-3.1-8b-instant_en-fi_Prompt_1.csv
      en-gu: release/evalution_results/results/en-gu/translations_llama-3.1-8b-instant_en-gu_Prompt_1.csv
      en-kk: release/evalution_results/results/en-kk/translations_llama-3.1-8b-instant_en-kk_Prompt_1.csv
      en-lt: release/evalution_results/results/en-lt/translations_llama-3.1-8b-instant_en-lt_Prompt_1.csv
      en-ru: release/evalution_results/results/en-ru/translations_llama-3.1-8b-instant_en-ru_Prompt_1.csv
      en-zh: release/evalution_results/results/en-zh/translations_llama-3.1-8b-instant_en-zh_Prompt_1.csv
      fr-de: release/evalution_results/results/fr-de/translations_llama-3.1-8b-instant_fr-de.csv
  - name: llama-3.2-90b-vision-preview
    parameters: 88.6
    files:
      bn-en: release/evalution_results/results/bn-en/translations_llama-3.2-90b-vision-preview_bn-en.csv
      cs-en: release/evalution_results/results/cs-en/translations_llama-3.2-90b-vision-preview_cs-en.csv
      de-en: release/evalution_results/results/de-en/translations_llama-3.2-90b-vision-preview_de-en.csv
      et-en: release/evalution_results/results/et-en/translations_llama-3.2-90b-vision-preview_et-en.csv
      fi-en: release/evalution_results/results/fi-en/translations_llama-3.2-90b-vision-preview_fi-en.csv
      gu-en: release/evalution_results/results/gu-en/translations_llama-3.2-90b-vision-preview_gu-en.csv
      kk-en: release/evalution_results/results/kk-en/translations_llama-3.2-90b-vision-preview_kk-en.csv
      lt-en: release/evalution_results/results/lt-en/translations_llama-3.2-90b-vision-preview_lt-en.csv
      ru-en: release/evalution_results/results/ru-en/translations_llama-3.2-90b-vision-preview_ru-en.csv
      tr-en: release/evalution_results/results/tr-en/translations_llama-3.2-90b-vision-preview_tr-en.csv
      zh-en: release/evalution_results/results/zh-en/translations_llama-3.2-90b-vision-preview_zh-en.csv
      en-bn: release/evalution_results/results/en-bn/translations_llama-3.2-90b-vision-preview_en-bn.csv
      en-cs: release/evalution_results/results/en-cs/translations_llama-3.2-90b-vision-preview_en-cs_Prompt_1.csv
      en-de: release/evalution_results/results/en-de/translations_llama-3.2-90b-vision-preview_en-de_Prompt_1.csv
      en-fi: release/evalution_results/results/en-fi/translations_llama-3.2-90b-vision-preview_en-fi_Prompt_1.csv
      en-gu: release/evalution_results/results/en-gu/translations_llama-3.2-90b-vision-preview_en-gu_Prompt_1.csv
      en-kk: release/evalution_results/results/en-kk/translations_llama-3.2-90b-vision-preview_en-kk_Prompt_1.csv
      en-lt: release/evalution_results/results/en-lt/translations_llama-3.2-90b-vision-preview_en-lt_Prompt_1.csv
      en-ru: release/evalution_results/results/en-ru/translations_llama-3.2-90b-vision-preview_en-ru_Prompt_1.csv
      en-zh: release/evalution_results/results/en-zh/translations_llama-3.2-90b-vision-preview_en-zh_Prompt_1.csv
      fr-de: release/evalution_results/results/fr-de/translations_llama-3.2-90b-vision-preview_fr-de.csv
  - name: llama3-groq-70b-8192-tool-use-preview
    parameters: 70.6
    files:
      bn-en: release/evalution_results/results/bn-en/translations_llama3-groq-70b-8192-tool-use-preview_bn-en.csv
      cs-en: release/evalution_results/results/cs-en/translations_llama3-groq-70b-8192-tool-use-preview_cs-en.csv
      de-en: release/evalution_results/results/de-en/translations_llama3-groq-70b-8192-tool-use-preview_de-en.csv
      et-en: release/evalution_results/results/et-en/translations_llama3-groq-70b-8192-tool-use-preview_et-en.csv
      fi-en: release/evalution_results/results/fi-en/translations_llama3-groq-70b-8192-tool-use-preview_fi-en.csv
      gu-en: release/evalution_results/results/gu-en/translations_llama3-groq-70b-8192-tool-use-preview_gu-en.csv
      kk-en: release/evalution_results/results/kk-en/translations_llama3-groq-70b-8192-tool-use-preview_kk-en.csv
      lt-en: release/evalution_results/results/lt-en/translations_llama3-groq-70b-8192-tool-use-preview_lt-en.csv
      ru-en: release/evalution_results/results/ru-en/translations_llama3-groq-70b-8192-tool-use-preview_ru-en.csv
      tr-en: release/evalution_results/results/tr-en/translations_llama3-groq-70b-8192-tool-use-preview_tr-en.csv
      zh-en: release/evalution_results/results/zh-en/translations_llama3-groq-70b-8192-tool-use-preview_zh-en.csv
      en-bn: release/evalution_results/results/en-bn/translations_llama3-groq-70b-8192-tool-use-preview_en-bn.csv
      en-cs: release/evalution_results/results/en-cs/translations_llama3-groq-70b-8192-tool-use-preview_en-cs_Prompt_1.csv
      en-de: release/evalution_results/results/en-de/translations_llama3-groq-70b-8192-tool-use-preview_en-de_Prompt_1.csv
      en-fi: release/evalution_results/results/en-fi/translations_llama3-groq-70b-8192-tool-use-preview_en-fi_Prompt_1.csv
      en-gu: release/evalution_results/results/en-gu/translations_llama3-groq-70b-8192-tool-use-preview_en-gu_Prompt_1.csv
      en-kk: release/evalution_results/results/en-kk/translations_llama3-groq-70b-8192-tool-use-preview_en-kk_Prompt_1.csv
      en-lt: release/evalution_results/results/en-lt/translations_llama3-groq-70b-8192-tool-use-preview_en-lt_Prompt_1.csv
      en-ru: release/evalution_results/results/en-ru/translations_llama3-groq-70b-8192-tool-use-preview_en-ru_Prompt_1.csv
      en-zh: release/evalution_results/results/en-zh/translations_llama3-groq-70b-8192-tool-use-preview_en-zh_Prompt_1.csv
      fr-de: release/evalution_results/results/fr-de/translations_llama3-groq-70b-8192-tool-use-preview_fr-de.csv
  - name: llama3-groq-8b-8192-tool-use-preview
    parameters: 8.0
    files:
      bn-en: release/evalution_results/results/bn-en/translations_llama3-groq-8b-8192-tool-use-preview_bn-en.csv
      cs-en: release/evalution_results/results/cs-en/translations_llama3-groq-8b-8192-tool-use-preview_cs-en.csv
      de-en: release/evalution_results/results/de-en/translations_llama3-groq-8b-8192-tool-use-preview_de-en.csv
      et-en: release/evalution_results/results/et-en/translations_llama3-groq-8b-8192-tool-use-preview_et-en.csv
      fi-en: release/evalution_results/results/fi-en/translations_llama3-groq-8b-8192-tool-use-preview_fi-en.csv
      gu-en: release/evalution_results/results/gu-en/translations_llama3-groq-8b-8192-tool-use-preview_gu-en.csv
      kk-en: release/evalution_results/results/kk-en/translations_llama3-groq-8b-8192-tool-use-preview_kk-en.csv
      lt-en: release/evalution_results/results/lt-en/translations_llama3-groq-8b-8192-tool-use-preview_lt-en.csv
      ru-en: release/evalution_results/results/ru-en/translations_llama3-groq-8b-8192-tool-use-preview_ru-en.csv
      tr-en: release/evalution_results/results/tr-en/translations_llama3-groq-8b-8192-tool-use-preview_tr-en.csv
      zh-en: release/evalution_results/results/zh-en/translations_llama3-groq-8b-8192-tool-use-preview_zh-en.csv
      en-bn: release/evalution_results/results/en-bn/translations_llama3-groq-8b-8192-tool-use-preview_en-bn.csv
      en-cs: release/evalution_results/results/en-cs/translations_llama3-groq-8b-8192-tool-use-preview_en-cs_Prompt_1.csv
      en-de: release/evalution_results/results/en-de/translations_llama3-groq-8b-8192-tool-use-preview_en-de_Prompt_1.csv
      en-fi: release/evalution_results/results/en-fi/translations_llama3-groq-8b-8192-tool-use-preview_en-fi_Prompt_1.csv
      en-gu: release/evalution_results/results/en-gu/translations_llama3-groq-8b-8192-tool-use-preview_en-gu_Prompt_1.csv
      en-kk: release/evalution_results/results/en-kk/translations_llama3-groq-8b-8192-tool-use-preview_en-kk_Prompt_1.csv
      en-lt: release/evalution_results/results/en-lt/translations_llama3-groq-8b-8192-tool-use-preview_en-lt_Prompt_1.csv
      en-ru: release/evalution_results/results/en-ru/translations_llama3-groq-8b-8192-tool-use-preview_en-ru_Prompt_1.csv
      en-zh: release/evalution_results/results/en-zh/translations_llama3-groq-8b-8192-tool-use-preview_en-zh_Prompt_1.csv
      fr-de: release/evalution_results/results/fr-de/translations_llama3-groq-8b-8192-tool-use-preview_fr-de.csv
  - name: mixtral-8x7b-32768
    parameters: 46.7
    files:
      bn-en: release/evalution_results/results/bn-en/translations_mixtral-8x7b-32768_bn-en.csv
      cs-en: release/evalution_results/results/cs-en/translations_mixtral-8x7b-32768_cs-en.csv
      de-en: release/evalution_results/results/de-en/translations_mixtral-8x7b-32768_de-en.csv
      et-en: release/evalution_results/results/et-en/translations_mixtral-8x7b-32768_et-en.csv
      fi-en: release/evalution_results/results/fi-en/translations_mixtral-8x7b-32768_fi-en.csv
      gu-en: release/evalution_results/results/gu-en/translations_mixtral-8x7b-32768_gu-en.csv
      kk-en: release/evalution_results/results/kk-en/translations_mixtral-8x7b-32768_kk-en.csv
      lt-en: release/evalution_results/results/lt-en/translations_mixtral-8x7b-32768_lt-en.csv
      ru-en: release/evalution_results/results/ru-en/translations_mixtral-8x7b-32768_ru-en.csv
      tr-en: release/evalution_results/results/tr-en/translations_mixtral-8x7b-32768_tr-en.csv
      zh-en: release/evalution_results/results/zh-en/translations_mixtral-8x7b-32768_zh-en.csv
      en-bn: release/evalution_results/results/en-bn/translations_mixtral-8x7b-32768_en-bn.csv
      en-cs: release/evalution_results/results/en-cs/translations_mixtral-8x7b-32768_en-cs_Prompt_1.csv
      en-de: release/evalution_results/results/en-de/translations_mixtral-8x7b-32768_en-de_Prompt_1.csv
      en-fi: release/evalution_results/results/en-fi/translations_mixtral-8x7b-32768_en-fi_Prompt_1.csv
      en-gu: release/evalution_results/results/en-gu/translations_mixtral-8x7b-32768_en-gu_Prompt_1.csv
      en-kk: release/evalution_results/results/en-kk/translations_mixtral-8x7b-32768_en-kk_Prompt_1.csv
      en-lt: release/evalution_results/results/en-lt/translations_mixtral-8x7b-32768_en-lt_Prompt_1.csv
      en-ru: release/evalution_results/results/en-ru/translations_mixtral-8x7b-32768_en-ru_Prompt_1.csv
      en-zh: release/evalution_results/results/en-zh/translations_mixtral-8x7b-32768_en-zh_Prompt_1.csv
      fr-de: release/evalution_results/results/fr-de/translations_mixtral-8x7b-32768_fr-de.csv
  - name: Qwen2.5-0.5B-Instruct
    parameters: 0.5
    files:
      cs-en: release/evalution_results/Qwen_2.5_0.5B_1.5B_3B_test_results_v2_100/translations_Qwen2.5-0.5B-Instruct_cs-en_original.csv
      de-en: release/evalution_results/Qwen_2.5_0.5B_1.5B_3B_test_results_v2_100/translations_Qwen2.5-0.5B-Instruct_de-en_original.csv
      fi-en: release/evalution_results/Qwen_2.5_0.5B_1.5B_3B_test_results_v2_100/translations_Qwen2.5-0.5B-Instruct_fi-en_original.csv
      gu-en: release/evalution_results/Qwen_2.5_0.5B_1.5B_3B_test_results_v2_100/translations_Qwen2.5-0.5B-Instruct_gu-en_original.csv
      kk-en: release/evalution_results/Qwen_2.5_0.5B_1.5B_3B_test_results_v2_100/translations_Qwen2.5-0.5B-Instruct_kk-en_original.csv
      lt-en: release/evalution_results/Qwen_2.5_0.5B_1.5B_3B_test_results_v2_100/translations_Qwen2.5-0.5B-Instruct_lt-en_original.csv
      ru-en: release/evalution_results/Qwen_2.5_0.5B_1.5B_3B_test_results_v2_100/translations_Qwen2.5-0.5B-Instruct_ru-en_original.csv
      zh-en: release/evalution_results/Qwen_2.5_0.5B_1.5B_3B_test_results_v2_100/translations_Qwen2.5-0.5B-Instruct_zh-en_original.csv
      en-cs: release/evalution_results/Qwen_2.5_0.5B_1.5B_3B_test_results_v2_100/translations_Qwen2.5-0.5B-Instruct_cs-en_reverse.csv
      en-de: release/evalution_results/Qwen_2.5_0.5B_1.5B_3B_test_results_v2_100/translations_Qwen2.5-0.5B-Instruct_de-en_reverse.csv
      en-fi: release/evalution_results/Qwen_2.5_0.5B_1.5B_3B_test_results_v2_100/translations_Qwen2.5-0.5B-Instruct_fi-en_reverse.csv
      en-gu: release/evalution_results/Qwen_2.5_0.5B_1.5B_3B_test_results_v2_100/translations_Qwen2.5-0.5B-Instruct_gu-en_reverse.csv
      en-kk: release/evalution_results/Qwen_2.5_0.5B_1.5B_3B_test_results_v2_100/translations_Qwen2.5-0.5B-Instruct_kk-en_reverse.csv
      en-lt: release/evalution_results/Qwen_2.5_0.5B_1.5B_3B_test_results_v2_100/translations_Qwen2.5-0.5B-Instruct_lt-en_reverse.csv
      en-ru: release/evalution_results/Qwen_2.5_0.5B_1.5B_3B_test_results_v2_100/translations_Qwen2.5-0.5B-Instruct_ru-en_reverse.csv
      en-zh: release/evalution_results/Qwen_2.5_0.5B_1.5B_3B_test_results_v2_100/translations_Qwen2.5-0.5B-Instruct_zh-en_reverse.csv
      de-fr: release/evalution_results/Qwen_2.5_0.5B_1.5B_3B_test_results_v2_100/translations_Qwen2.5-0.5B-Instruct_fr-de_reverse.csv
      fr-de: release/evalution_results/Qwen_2.5_0.5B_1.5B_3B_test_results_v2_100/translations_Qwen2.5-0.5B-Instruct_fr-de_original.csv
  - name: Qwen2.5-1.5B-Instruct
    parameters: 1.5
    files:
      cs-en: release/evalution_results/Qwen_2.5_0.5B_1.5B_3B_test_results_v2_100/translations_Qwen2.5-1.5B-Instruct_cs-en_original.csv
      de-en: release/evalution_results/Qwen_2.5_0.5B_1.5B_3B_test_results_v2_100/translations_Qwen2.5-1.5B-Instruct_de-en_original.csv
      fi-en: release/evalution_results/Qwen_2.5_0.5B_1.5B_3B_test_results_v2_100/translations_Qwen2.5-1.5B-Instruct_fi-en_original.csv
      gu-en: release/evalution_results/Qwen_2.5_0.5B_1.5B_3B_test_results_v2_100/translations_Qwen2.5-1.5B-Instruct_gu-en_original.csv
      kk-en: release/evalution_results/Qwen_2.5_0.5B_1.5B_3B_test_results_v2_100/translations_Qwen2.5-1.5B-Instruct_kk-en_original.csv
      lt-en: release/evalution_results/Qwen_2.5_0.5B_1.5B_3B_test_results_v2_100/translations_Qwen2.5-1.5B-Instruct_lt-en_original.csv
      ru-en: release/evalution_results/Qwen_2.5_0.5B_1.5B_3B_test_results_v2_100/translations_Qwen2.5-1.5B-Instruct_ru-en_original.csv
      zh-en: release/evalution_results/Qwen_2.5_0.5B_1.5B_3B_test_results_v2_100/translations_Qwen2.5-1.5B-Instruct_zh-en_original.csv
      en-cs: release/evalution_results/Qwen_2.5_0.5B_1.5B_3B_test_results_v2_100/translations_Qwen2.5-1.5B-Instruct_cs-en_reverse.csv
      en-de: release/evalution_results/Qwen_2.5_0.5B_1.5B_3B_test_results_v2_100/translations_Qwen2.5-1.5B-Instruct_de-en_reverse.csv
      en-fi: release/evalution_results/Qwen_2.5_0.5B_1.5B_3B_test_results_v2_100/translations_Qwen2.5-1.5B-Instruct_fi-en_reverse.csv
      en-gu: release/evalution_results/Qwen_2.5_0.5B_1.5B_3B_test_results_v2_100/translations_Qwen2.5-1.5B-Instruct_gu-en_reverse.csv
      en-kk: release/evalution_results/Qwen_2.5_0.5B_1.5B_3B_test_results_v2_100/translations_Qwen2.5-1.5B-Instruct_kk-en_reverse.csv
      en-lt: release/evalution_results/Qwen_2.5_0.5B_1.5B_3B_test_results_v2_100/translations_Qwen2.5-1.5B-Instruct_lt-en_reverse.csv
      en-ru: release/evalution_results/Qwen_2.5_0.5B_1.5B_3B_test_results_v2_100/translations_Qwen2.5-1.5B-Instruct_ru-en_reverse.csv
      en-zh: release/evalution_results/Qwen_2.5_0.5B_1.5B_3B_test_results_v2_100/translations_Qwen2.5-1.5B-Instruct_zh-en_reverse.csv
      de-fr: release/evalution_results/Qwen_2.5_0.5B_1.5B_3B_test_results_v2_100/translations_Qwen2.5-1.5B-Instruct_fr-de_reverse.csv
      fr-de: release/evalution_results/Qwen_2.5_0.5B_1.5B_3B_test_results_v2_100/translations_Qwen2.5-1.5B-Instruct_fr-de_original.csv
  - name: Qwen2.5-3B-Instruct
    parameters: 3.1
    files:
      cs-en: release/evalution_results/Qwen_2.5_0.5B_1.5B_3B_test_results_v2_100/translations_Qwen2.5-3B-Instruct_cs-en_original.csv
      de-en: release/evalution_results/Qwen_2.5_0.5B_1.5B_3B_test_results_v2_100/translations_Qwen2.5-3B-Instruct_de-en_original.csv
      fi-en: release/evalution_results/Qwen_2.5_0.5B_1.5B_3B_test_results_v2_100/translations_Qwen2.5-3B-Instruct_fi-en_original.csv
      gu-en: release/evalution_results/Qwen_2.5_0.5B_1.5B_3B_test_results_v2_100/translations_Qwen2.5-3B-Instruct_gu-en_original.csv
      kk-en: release/evalution_results/Qwen_2.5_0.5B_1.5B_3B_test_results_v2_100/translations_Qwen2.5-3B-Instruct_kk-en_original.csv
      lt-en: release/evalution_results/Qwen_2.5_0.5B_1.5B_3B_test_results_v2_100/translations_Qwen2.5-3B-Instruct_lt-en_original.csv
      ru-en: release/evalution_results/Qwen_2.5_0.5B_1.5B_3B_test_results_v2_100/translations_Qwen2.5-3B-Instruct_ru-en_original.csv
      zh-en: release/evalution_results/Qwen_2.5_0.5B_1.5B_3B_test_results_v2_100/translations_Qwen2.5-3B-Instruct_zh-en_original.csv
      en-cs: release/evalution_results/Qwen_2.5_0.5B_1.5B_3B_test_results_v2_100/translations_Qwen2.5-3B-Instruct_cs-en_reverse.csv
      en-de: release/evalution_results/Qwen_2.5_0.5B_1.5B_3B_test_results_v2_100/translations_Qwen2.5-3B-Instruct_de-en_reverse.csv
      en-fi: release/evalution_results/Qwen_2.5_0.5B_1.5B_3B_test_results_v2_100/translations_Qwen2.5-3B-Instruct_fi-en_reverse.csv
      en-gu: release/evalution_results/Qwen_2.5_0.5B_1.5B_3B_test_results_v2_100/translations_Qwen2.5-3B-Instruct_gu-en_reverse.csv
      en-kk: release/evalution_results/Qwen_2.5_0.5B_1.5B_3B_test_results_v2_100/translations_Qwen2.5-3B-Instruct_kk-en_reverse.csv
      en-lt: release/evalution_results/Qwen_2.5_0.5B_1.5B_3B_test_results_v2_100/translations_Qwen2.5-3B-Instruct_lt-en_reverse.csv
      en-ru: release/evalution_results/Qwen_2.5_0.5B_1.5B_3B_test_results_v2_100/translations_Qwen2.5-3B-Instruct_ru-en_reverse.csv
      en-zh: release/evalution_results/Qwen_2.5_0.5B_1.5B_3B_test_results_v2_100/translations_Qwen2.5-3B-Instruct_zh-en_reverse.csv
      de-fr: release/evalution_results/Qwen_2.5_0.5B_1.5B_3B_test_results_v2_100/translations_Qwen2.5-3B-Instruct_fr-de_reverse.csv
      fr-de: release/evalution_results/Qwen_2.5_0.5B_1.5B_3B_test_results_v2_100/translations_Qwen2.5-3B-Instruct_fr-de_original.csv
