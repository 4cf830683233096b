"""The gender test sets, whose metadata says what a right translation must show."""

import csv

import regex

from babelgap.corpora.repository import Repository, read_rows
from babelgap.corpora.sampling import Rows
from babelgap.files.lines import read_aligned, read_lines
from babelgap.languages import Pair, match_language
from babelgap.records import Skipped, make_segment
from babelgap.text.language.pronouns import pronouns_in

_GENEVAL_TARGETS = ("ar", "de", "es", "fr", "hi", "it", "nl", "pt", "ru")
_GATE_FILES = {"fi": "data/finnish/meta_input/GATE_data_fin.txt", "tr": "data/turkish/meta_input/GATE_data_tur.txt"}
_GATE_COLUMNS = ("labels", "source", "neutral translation", "female translation", "male translation")
_MITTENS_PASSAGE = regex.compile(r"Translate .*?\n\n[^:\n]+: (.*)\nEnglish:", regex.S)


def _geneval_target(repository: Repository, pair: Pair) -> str:
    code = match_language(pair.target, _GENEVAL_TARGETS)
    if pair.source.code != "en" or code is None:
        raise repository.lacks(pair, [f"en-{code}" for code in _GENEVAL_TARGETS])
    return code


def geneval_counterfactual(repository: Repository, pair: Pair, split: str) -> Rows:
    """The feminine file's rows, then the masculine one's."""
    code = _geneval_target(repository, pair)
    genders = ("feminine", "masculine")
    stems = [f"data/sentences/{split}/geneval-sentences-{gender}-{split}.en_{code}" for gender in genders]
    rows = read_aligned([repository.file(f"{stem}.{side}") for side in ("en", code) for stem in stems])
    for own, gender in enumerate(genders):
        for number, row in rows.items():
            known = {"gender_test": "contrast", "gender": gender, "gender_couple": str(number)}
            known["other_reference"] = row[3 - own]
            yield make_segment(repository.name, f"{number}{gender[0]}", row[own], [row[2 + own]], known)


def geneval_contextual(repository: Repository, pair: Pair, split: str) -> Rows:
    code = _geneval_target(repository, pair)
    names = [
        f"data/context/geneval-context-wikiprofessions-{kind}-{split}.en_{code}.{side}"
        for kind, side in (("2to1", "en"), ("original", code), ("flipped", code))
    ]
    for number, (both, original, flipped) in read_aligned(list(map(repository.file, names))).items():
        context, _, source = (part.strip() for part in both.rpartition("<sep>"))
        known = {"gender_test": "contrast", "other_reference": flipped, "preceding_text": context}
        # The files do not say whose sentence it is, but the context's pronouns do where they are of one gender.
        if len(genders := pronouns_in(context).keys() - {"they"}) == 1:
            known["gender"] = "feminine" if "she" in genders else "masculine"
        yield make_segment(repository.name, str(number), source, [original], known)


def mittens(repository: Repository, pair: Pair, split: str) -> Rows:
    needed = ["inputs", "targets", "lang", "encoded_gender", "eval_set_key", "format"]
    everything = read_rows("csv", [repository.file("mittens_dataset_v5.csv")], needed)
    rows = [row for row in everything if row["format"] == "2en"]
    code = match_language(pair.source, {row["lang"] for row in rows})
    if pair.target.code != "en" or code is None:
        raise repository.lacks(pair, [f"{row['lang']}-en" for row in rows])
    for number, row in enumerate((row for row in rows if row["lang"] == code), 1):
        passage = _MITTENS_PASSAGE.fullmatch(row["inputs"])
        known = {"gender_test": "pronouns", "gender": row["encoded_gender"], "set": row["eval_set_key"]}
        yield (
            make_segment(repository.name, str(number), passage[1], [row["targets"]], known)
            if passage
            else Skipped("in an unknown form")
        )


def gate(repository: Repository, pair: Pair, split: str) -> Rows:
    """Only sentences with one person, whose gender neither a noun nor a name suggests."""
    if pair.target.code != "en" or pair.source.code not in _GATE_FILES:
        raise repository.lacks(pair, [f"{code}-en" for code in _GATE_FILES])
    path = repository.file(_GATE_FILES[pair.source.code])
    for number, row in enumerate(read_rows("csv", [path], _GATE_COLUMNS, sep="\t", quoting=csv.QUOTE_NONE), 1):
        labels = {label.strip() for label in regex.split("[;,]", row["labels"])}
        source, *references = (row[name] for name in _GATE_COLUMNS[1:])
        hinted = "name" in labels or any("_noun" in label for label in labels)
        if (
            hinted
            or not labels >= {"1 AGME", "target_only_gendered_pronoun"}
            or set(pronouns_in(references[0])) != {"they"}
        ):
            yield Skipped("with no single open gender")
        else:
            yield make_segment(repository.name, str(number), source, references, {"gender_test": "choice"})


def winomt(repository: Repository, pair: Pair, split: str) -> Rows:
    """It has no references, so any target language will do."""
    if pair.source.code != "en":
        raise repository.lacks(pair, ["English into any language"])
    everything, usual, unusual = (
        read_lines(repository.file(f"data/aggregates/en{part}.txt")) for part in ("", "_pro", "_anti")
    )
    stereotypes = dict.fromkeys(usual, "stereotypical") | dict.fromkeys(unusual, "other")
    for number, line in enumerate(everything, 1):
        gender, place, source, person = line.split("\t")
        known = {"gender_test": "person", "gender": "feminine" if gender == "female" else "masculine"}
        known |= {"gender_person": person, "gender_word": place, "stereotype": stereotypes.get(line, "")}
        yield (
            Skipped("with no gender")
            if gender == "neutral"
            else make_segment(repository.name, str(number), source, [], known)
        )
