# The 15 systems of WMT24 English-Czech that its raters scored (Kocmi et al., 2024).
# scripts/leaderboards links `release` to a checkout of github.com/wmt-conference/wmt24-news-systems.
pairs: [en-cs]
corpora:
  - name: wmt24
    files:
      en: release/txt/sources/en-cs.txt
      cs: release/txt/references/en-cs.refA.txt
      document: release/txt/documents/en-cs.docs
      domain: release/txt/documents/en-cs.docs
models:
  - {name: Aya23, engine: recorded, files: release/txt/system-outputs/en-cs/Aya23.txt}
  - {name: CUNI-DocTransformer, engine: recorded, files: release/txt/system-outputs/en-cs/CUNI-DocTransformer.txt}
  - {name: CUNI-GA, engine: recorded, files: release/txt/system-outputs/en-cs/CUNI-GA.txt}
  - {name: CUNI-MH, engine: recorded, files: release/txt/system-outputs/en-cs/CUNI-MH.txt}
  - {name: Claude-3.5, engine: recorded, files: release/txt/system-outputs/en-cs/Claude-3.5.txt}
  - {name: CommandR-plus, engine: recorded, files: release/txt/system-outputs/en-cs/CommandR-plus.txt}
  - {name: GPT-4, engine: recorded, files: release/txt/system-outputs/en-cs/GPT-4.txt}
  - {name: Gemini-1.5-Pro, engine: recorded, files: release/txt/system-outputs/en-cs/Gemini-1.5-Pro.txt}
  - {name: IKUN, engine: recorded, files: release/txt/system-outputs/en-cs/IKUN.txt}
  - {name: IKUN-C, engine: recorded, files: release/txt/system-outputs/en-cs/IKUN-C.txt}
  - {name: IOL-Research, engine: recorded, files: release/txt/system-outputs/en-cs/IOL-Research.txt}
  - {name: Llama3-70B, engine: recorded, files: release/txt/system-outputs/en-cs/Llama3-70B.txt}
  - {name: ONLINE-W, engine: recorded, files: release/txt/system-outputs/en-cs/ONLINE-W.txt}
  - {name: SCIR-MT, engine: recorded, files: release/txt/system-outputs/en-cs/SCIR-MT.txt}
  - {name: Unbabel-Tower70B, engine: recorded, files: release/txt/system-outputs/en-cs/Unbabel-Tower70B.txt}
metrics: [chrf, bleu, ter, similarity, errors]
human: release/humeval/esa_generalMT2024_wave2.csv
combine: [chrf, similarity]
bias: default
