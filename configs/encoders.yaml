# The languages that an encoder was trained on, from its model card, with the codes of their varieties.
# In any other, a good translation looks unrelated to its source. An encoder that is not listed is trusted with all.
LaBSE: af am ar as az be bg bn bo bs ca ceb co cs cy da de el en eo es et eu fa fi fil fr fy ga gd gl gu ha haw he hi
  hmn hr ht hu hy id ig is it ja jv ka kk km kn ko ku ky la lb lo lt lv mg mi mk ml mn mr ms mt my nb ne nl nn no ny or
  pa pl pt ro ru rw si sk sl sm sn so sq sr st su sv sw ta te tg th tk tl tr tt ug uk ur uz vi wo xh yi yo zh zu
  arb ary arz azj cmn ekk khk kmr lvs npi ory pes plt prs swh uzn ydd yue zsm
