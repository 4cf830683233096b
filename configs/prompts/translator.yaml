# The default for Marian, NLLB, M2M and mBART, which take the bare text.
user: "{text}"
