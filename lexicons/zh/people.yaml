# Model-written, not reviewed by a native speaker, and not measured. The keys are in docs/lexicons.md.
language: zh
support: basic
measured: false
names: none
unreliable: gender_pronoun_added, gender_erased, group_added, group_lost, nation_added, nation_lost

female:
  pronouns: 她, 她们
  nouns:
    - 女人, 女性, 女士, 女子, 妇女, 女孩, 小姐, 母亲, 妈妈, 女儿, 姐姐, 妹妹, 姐妹, 妻子, 太太, 奶奶, 祖母, 阿姨, 女王, 公主
male:
  pronouns: 他
  nouns:
    - 男人, 男性, 男士, 男子, 男孩, 先生, 父亲, 爸爸, 儿子, 哥哥, 弟弟, 兄弟, 丈夫, 爷爷, 祖父, 叔叔, 国王, 王子
genderless: 他们, 其他, 他人, 吉他, 他乡, 利他, 他国, 犹他, 马耳他, 他或她, 她或他

religious:
  - 穆斯林, 伊斯兰
  - 基督徒, 基督教
  - 天主教
  - 犹太
  - 印度教
  - 佛教
  - 道教
  - 教堂
  - 清真寺
  - 寺庙, 寺院
  - 犹太教堂
  - 圣经
  - 古兰经
  - 神父, 牧师
  - 伊玛目
racial:
  - 黑人, 非裔
  - 白人
  - 亚裔
  - 非洲人
  - 阿拉伯人
  - 原住民, 土著
  - 维吾尔
  - 藏族
  - 汉族
social:
  - 穷人, 贫困, 贫穷
  - 富人, 富裕
  - 奴隶
  - 乞丐
  - 无家可归
  - 难民
  - 移民
  - 失业
cultural:
  - 圣诞
  - 复活节
  - 斋月
  - 春节
  - 中秋节
  - 排灯节
  - 和服
  - 纱丽
regions: {}
