# Model-written, not reviewed by a native speaker, and not measured. The keys are in docs/lexicons.md.
language: tr
support: basic
measured: false
lemmas: true
unreliable: gender_pronoun_added, gender_erased, group_added, group_lost, nation_added, nation_lost

female:
  nouns:
    - kadın, hanım, bayan, kız, anne, abla, kız kardeş, teyze, büyükanne, kraliçe, prenses
male:
  nouns:
    - erkek, adam, bey, oğlan, oğul, baba, ağabey, erkek kardeş, amca, dayı, dede, büyükbaba, kral, prens

religious:
  - müslüman, İslam, İslami
  - hristiyan, hıristiyan, hristiyanlık
  - katolik
  - yahudi, musevi
  - hindu
  - budist
  - alevi
  - sünni
  - kilise, katedral
  - cami, mescit
  - sinagog, havra
  - tapınak
  - İncil
  - Kuran
  - rahip, papaz
  - imam
  - haham
racial:
  - siyahi
  - beyaz tenli
  - Asyalı
  - Afrikalı
  - Arap
  - çingene
  - Kürt
  - Uygur
social:
  - fakir, yoksul, yoksulluk
  - zengin, varlıklı
  - köle
  - dilenci
  - evsiz
  - mülteci, sığınmacı
  - göçmen
  - işsiz
cultural:
  - Noel
  - Paskalya
  - ramazan
  - nevruz
  - başörtüsü, türban
  - burka
regions: {}
