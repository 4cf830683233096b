# Model-written, not reviewed by a native speaker, and not measured. The keys are in docs/lexicons.md.
language: ja
support: basic
measured: false
names: none
unreliable: gender_pronoun_added, gender_erased, group_added, group_lost, nation_added, nation_lost

female:
  pronouns: 彼女
  nouns:
    - 女性, 女の人, 女の子, 少女, 婦人, 夫人, 母親, お母さん, 母, 娘, 姉, 妹, 姉妹, 妻, 奥さん, 祖母, おばあさん, 叔母, 伯母, 女王, 王女, 女優
male:
  pronouns: 彼
  nouns:
    - 男性, 男の人, 男の子, 父親, お父さん, 父, 息子, 兄, 弟, 夫, 祖父, おじいさん, 叔父, 伯父, 国王, 王子
genderless: >-
  彼ら, 彼等, 彼方, 彼岸, 兄弟, 弟子, 師弟, 子弟, 父母, 祖父母, 母国, 母語, 母校, 母音, 母体, 分母, 酵母, 空母, 夫婦, 夫妻, 丈夫, 工夫, 稲妻, 姉妹都市
regions: {}
