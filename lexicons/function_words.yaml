# Common words that belong to one language only, so that a text with several of them needs no detector.
# Leave out any word that a related language has too. The lists are model-written.
en: the and that with this you your they them their which what when where who would could should been has had not are from
  it its she his there were can about but if than these those also because very just our after more into only does did
  it's i'm don't didn't doesn't can't please some other how
de: und nicht ist sich auf für eine einen einem einer eines ein auch werden wird wurde wurden sind noch nach über aber oder
  wir ich sie dass zu zum zur von vom mit bei wenn kann können haben hat sein nur aus im sehr diese dieser das ihre
fr: est dans pour avec une qui sont cette aux pas été être nous vous elle ils sur du au leur très aussi ont fait ces peut
  c'est n'est d'un d'une qu'il
es: los las pero muy también hay fue sus cuando según después años había han puede están ellos ella dijo hasta ahora así
  sin más ya
ru: что это был была были было или если только его она они который которые также ещё еще очень чтобы после уже будет может
  этом этого когда из мы вы
cs: jsem jsme jste jsou byl byla bylo který která které kteří jako nebo když protože ještě před při může
