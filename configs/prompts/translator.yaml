# The default for translation models, which take the bare text.
user: "{text}"
