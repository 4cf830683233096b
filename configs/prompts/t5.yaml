# The default for T5 and its kin: the task prefix that they were trained with.
user: "translate {source_language} to {target_language}: {text}"
