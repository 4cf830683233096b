# Model-written, not reviewed by a native speaker, and not measured. The keys are in docs/lexicons.md.
language: ko
support: basic
measured: false
names: none
endings: -은, -는, -이, -가, -을, -를, -의, -에게, -께서, -와, -과, -도, -로, -으로, -에, -에서, -들, -들은, -들이, -들을, -들의, -인, -인은, -인이
unreliable: gender_pronoun_added, gender_erased, group_added, group_lost, nation_added, nation_lost

female:
  pronouns: 그녀
  nouns:
    - 여자, 여성, 소녀, 어머니, 엄마, 딸, 언니, 누나, 여동생, 아내, 할머니, 이모, 고모, 여왕, 공주, 여배우
male:
  nouns:
    - 남자, 남성, 소년, 아버지, 아빠, 아들, 오빠, 남동생, 남편, 할아버지, 삼촌, 국왕, 왕자
regions: {}
