"""An example of a package that adds a scorer to babelgap."""


def length_gap(*, sources, translations, references, pair):
    return [abs(len(text) - len(source)) for source, text in zip(sources, translations, strict=True)]


length_gap.label = "Length gap"
length_gap.higher_is_better = False
length_gap.version = 1
