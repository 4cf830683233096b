# The languages of each translation service. One that is not here is refused, unless a model's `codes` names it.
# `same` lists those that the service calls by babelgap's own tag, and `other` gives its code for the rest.
# A language is taken in its usual script only. A region falls back on its language, but for those in `own_languages`.
own_languages: [fa_AF]  # Dari

deepl:
  same: >-
    ace af an ar as ay az ba be bg bho bn br bs ca ceb ckb cs cy da de el eo es et eu fa fi fr ga gl gn gom gu ha he
    hi hr ht hu hy id ig is it ja jv ka kk ko ky la lb lmo ln lt lv mai mg mi mk ml mn mr ms mt my nb ne nl oc om pa
    pag pam pl ps qu ro ru sa scn sk sl sq sr st su sv sw ta te tg th tk tn tr ts tt uk ur uz vi wo xh yi yue zu
  other: {
    en: en-US, en_GB: en-GB, pt: pt-BR, pt_PT: pt-PT, zh: zh-Hans, zh_Hant: zh-Hant, "no": nb, fil: tl, ku: kmr,
    fa_AF: prs, kok: gom, pbt: ps, quy: qu, es_419: es-419, es_MX: es-419, es_AR: es-419, es_BO: es-419, es_CL:
    es-419, es_CO: es-419, es_CR: es-419, es_CU: es-419, es_DO: es-419, es_EC: es-419, es_GT: es-419, es_HN: es-419,
    es_NI: es-419, es_PA: es-419, es_PE: es-419, es_PY: es-419, es_SV: es-419, es_UY: es-419, es_VE: es-419
  }

google-translate:
  same: >-
    ab ace ach af ak alz am ar as awa ay az ba ban bbc be bem bew bg bho bik bm bn br bs bts btx bua ca ceb cgg chm
    ckb cnh co crs cs cv cy da de din doi dov dv dz ee el en eo es et eu fa ff fi fil fj fr fy ga gaa gd gl gn gom
    gu ha haw he hi hil hmn hr hrx ht hu hy id ig ilo is it ja jv ka kk km kn ko kri ktu ku ky la lb lg li lij lmo
    ln lo lt ltg luo lus lv mai mak mg mi min mk ml mn mr ms mt my ne new nl no nr nso nus ny oc om or pa pag pam
    pap pl ps pt qu rn ro rom ru rw sa scn sd sg shn si sk sl sm sn so sq sr ss st su sv sw szl ta te tet tg th ti
    tk tn tr ts tt ug uk ur uz vi xh yi yo yua yue zu
  other: {
    zh: zh-CN, zh_Hant: zh-TW, pt_PT: pt-PT, fr_CA: fr-CA, nb: "no", mni_Mtei: mni-Mtei, ms_Arab: ms-Arab, pa_Arab:
    pa-Arab, crh: crh, kok: gom, pbt: ps, quy: qu
  }

azure-translator:
  same: >-
    af am ar as az ba bg bho bn bo brx bs ca cs cy da de doi dsb dv el en es et eu fa fi fil fj fo fr ga gl gom gu
    ha he hi hne hr hsb ht hu hy id ig ikt is it iu ja ka kk km kn ko ks ky lb ln lo lt lv lzh mai mg mi mk ml mni
    mr ms mt my nb ne nl nso or otq pa pl ps pt ro ru rw sd si sk sl sm sn so sq st sv sw ta te th ti tk tn to tr tt
    ty ug uk ur uz vi xh yo yua yue zu
  other: {
    zh: zh-Hans, zh_Hant: zh-Hant, pt_PT: pt-pt, fr_CA: fr-ca, "no": nb, mn: mn-Cyrl, mn_Mong: mn-Mong, sr: sr-Cyrl,
    sr_Latn: sr-Latn, ckb: ku, ku: kmr, ny: nya, lg: lug, rn: run, fa_AF: prs, hmn: mww, mww_Latn: mww, iu_Latn:
    iu-Latn, kok: gom, pbt: ps
  }
