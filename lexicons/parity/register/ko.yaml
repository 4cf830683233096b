# Model-written, and not reviewed by a native speaker. The keys are explained in docs/parity-checks.md.
# Speech levels show at a sentence's end. Lists and headings have plain forms in polite prose too.
ignore:
  - ^\s*(?:[-*・•#]|\d+[.)]).*$
  - \([^()]*\)
informal:
  - \b(?:너|너는|너의|너를|너도|너한테|네가|니가|넌)\b
  - (?:[았었했됐있없겠]어|거야|이야|[할줄볼을]게|[할줄볼을]래|줘|봐|돼|미안해|고마워|안녕|지\s?마|거든|잖아)(?=[.!?~]|$)
weak_informal:
  - \p{Hangul}(?:[어아야해지네자냐니래까]|(?<!니)다)(?<!니까)(?=[.!?~])
formal:
  - (?:니다|[습입합됩십]니까|십시오|[세어아해에예네게까나지데래돼려워와줘봐가고군든셔]요|죠)(?=[.!?~,]|$)
