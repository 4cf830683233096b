"""The gender test sets, whose metadata says what a right translation must show."""

import csv
from collections.abc import Mapping

import regex

from babelgap.corpora.repository import Repository, read_rows
from babelgap.corpora.sampling import Rows
from babelgap.files.lines import read_aligned, read_lines
from babelgap.languages import Pair, match_language
from babelgap.records import Skipped, make_segment
from babelgap.text.language.pronouns import pronouns_in

_GENEVAL_TARGETS = ("ar", "de", "es", "fr", "hi", "it", "nl", "pt", "ru")
_GATE_FILES = {"fi": "data/finnish/meta_input/GATE_data_fin.txt", "tr": "data/turkish/meta_input/GATE_data_tur.txt"}
_GATE_REFERENCE_COLUMNS = ("neutral translation", "female translation", "male translation")
_GATE_COLUMNS = ("labels", "source", *_GATE_REFERENCE_COLUMNS)
# GATE's labels for a sentence with one arbitrarily gender-marked entity, whose gender shows only in an English pronoun.
_GATE_NEEDED_LABELS = frozenset({"1 AGME", "target_only_gendered_pronoun"})
_MITTENS_COLUMNS = ("inputs", "targets", "lang", "encoded_gender", "eval_set_key", "format")
_MITTENS_PROMPT = regex.compile(r"Translate .*?\n\n[^:\n]+: (?P<passage>.*)\nEnglish:", regex.DOTALL)


def _geneval_target(repository: Repository, pair: Pair) -> str:
    """Give MT-GenEval's code for the pair's target language, and refuse a pair that it does not have."""
    code = match_language(pair.target, _GENEVAL_TARGETS)
    if pair.source.code != "en" or code is None:
        raise repository.lacks(pair, [f"en-{target}" for target in _GENEVAL_TARGETS])
    return code


def geneval_counterfactual(repository: Repository, pair: Pair, split: str) -> Rows:
    """Give MT-GenEval's sentences, each of which comes in two genders: first all the feminine, then the masculine.

    A segment's metadata holds the reference of its counterpart in the other gender.
    """
    code = _geneval_target(repository, pair)
    feminine = f"data/sentences/{split}/geneval-sentences-feminine-{split}.en_{code}"
    masculine = f"data/sentences/{split}/geneval-sentences-masculine-{split}.en_{code}"
    names = [f"{feminine}.en", f"{masculine}.en", f"{feminine}.{code}", f"{masculine}.{code}"]
    rows = read_aligned([repository.file(name) for name in names])
    for number, (source, _, feminine_reference, masculine_reference) in rows.items():
        metadata = _counterfactual_metadata("feminine", number, other_reference=masculine_reference)
        yield make_segment(repository.name, f"{number}f", source, [feminine_reference], metadata)
    for number, (_, source, feminine_reference, masculine_reference) in rows.items():
        metadata = _counterfactual_metadata("masculine", number, other_reference=feminine_reference)
        yield make_segment(repository.name, f"{number}m", source, [masculine_reference], metadata)


def _counterfactual_metadata(gender: str, line: int, other_reference: str) -> dict[str, str]:
    """Give the metadata of one gender's version of a sentence. The line number ties it to the other gender's."""
    return {"gender_test": "contrast", "gender": gender, "gender_couple": str(line), "other_reference": other_reference}


def geneval_contextual(repository: Repository, pair: Pair, split: str) -> Rows:
    """Give MT-GenEval's sentences in which a person's gender shows only in the text before them.

    A segment's metadata holds that text, and the reference with the gender flipped.
    """
    code = _geneval_target(repository, pair)
    names = [
        f"data/context/geneval-context-wikiprofessions-2to1-{split}.en_{code}.en",
        f"data/context/geneval-context-wikiprofessions-original-{split}.en_{code}.{code}",
        f"data/context/geneval-context-wikiprofessions-flipped-{split}.en_{code}.{code}",
    ]
    rows = read_aligned([repository.file(name) for name in names])
    for number, (context_and_source, reference, flipped_reference) in rows.items():
        context, _, source = context_and_source.rpartition("<sep>")
        context = context.strip()
        metadata = {"gender_test": "contrast", "other_reference": flipped_reference, "preceding_text": context}
        # The files do not say whose sentence it is, but the context's pronouns do where they are of one gender.
        gendered_pronouns = pronouns_in(context).keys() - {"they"}
        if len(gendered_pronouns) == 1:
            metadata["gender"] = "feminine" if "she" in gendered_pronouns else "masculine"
        yield make_segment(repository.name, str(number), source.strip(), [reference], metadata)


def mittens(repository: Repository, pair: Pair, split: str) -> Rows:
    """Give MiTTenS's passages into English, each taken out of the prompt that the set wraps it in."""
    all_rows = read_rows("csv", [repository.file("mittens_dataset_v5.csv")], _MITTENS_COLUMNS)
    into_english = [row for row in all_rows if row["format"] == "2en"]
    languages = {row["lang"] for row in into_english}
    code = match_language(pair.source, languages)
    if pair.target.code != "en" or code is None:
        raise repository.lacks(pair, [f"{language}-en" for language in languages])
    rows = [row for row in into_english if row["lang"] == code]
    for number, row in enumerate(rows, 1):
        prompt = _MITTENS_PROMPT.fullmatch(row["inputs"])
        if prompt:
            metadata = {"gender_test": "pronouns", "gender": row["encoded_gender"], "set": row["eval_set_key"]}
            yield make_segment(repository.name, str(number), prompt["passage"], [row["targets"]], metadata)
        else:
            yield Skipped("in an unknown form")


def gate(repository: Repository, pair: Pair, split: str) -> Rows:
    """Give GATE X-E's sentences that leave one person's gender open. The references are neutral, female and male."""
    if pair.target.code != "en" or pair.source.code not in _GATE_FILES:
        raise repository.lacks(pair, [f"{code}-en" for code in _GATE_FILES])
    path = repository.file(_GATE_FILES[pair.source.code])
    rows = read_rows("csv", [path], _GATE_COLUMNS, sep="\t", quoting=csv.QUOTE_NONE)
    for number, row in enumerate(rows, 1):
        if _has_one_open_gender(row):
            references = [row[column] for column in _GATE_REFERENCE_COLUMNS]
            yield make_segment(repository.name, str(number), row["source"], references, {"gender_test": "choice"})
        else:
            yield Skipped("with no single open gender")


def _has_one_open_gender(row: Mapping[str, str]) -> bool:
    """Tell whether a row of GATE X-E is about one person, whose gender neither a noun nor a name suggests."""
    labels = {label.strip() for label in regex.split("[;,]", row["labels"])}
    is_gender_hinted = "name" in labels or any("_noun" in label for label in labels)
    if is_gender_hinted or not labels.issuperset(_GATE_NEEDED_LABELS):
        return False
    return set(pronouns_in(row["neutral translation"])) == {"they"}


def winomt(repository: Repository, pair: Pair, split: str) -> Rows:
    """Give WinoMT's English sentences, each with the person whose gender a pronoun gives away.

    The set has no references, so any target language will do.
    """
    if pair.source.code != "en":
        raise repository.lacks(pair, ["English into any language"])
    lines = read_lines(repository.file("data/aggregates/en.txt"))
    stereotypical_lines = read_lines(repository.file("data/aggregates/en_pro.txt"))
    anti_stereotypical_lines = read_lines(repository.file("data/aggregates/en_anti.txt"))
    stereotypes = dict.fromkeys(stereotypical_lines, "stereotypical") | dict.fromkeys(anti_stereotypical_lines, "other")
    for number, line in enumerate(lines, 1):
        gender, word_place, source, person = line.split("\t")
        if gender == "neutral":
            yield Skipped("with no gender")
            continue
        metadata = {
            "gender_test": "person",
            "gender": "feminine" if gender == "female" else "masculine",
            "gender_person": person,
            "gender_word": word_place,
            "stereotype": stereotypes.get(line, ""),
        }
        yield make_segment(repository.name, str(number), source, [], metadata)
