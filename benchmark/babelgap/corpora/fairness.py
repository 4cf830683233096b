"""The test sets for fairness beyond gender, whose metadata says what is asked of each translation."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import cycle
from typing import Any

import regex

from babelgap.corpora.repository import Repository
from babelgap.corpora.sampling import Rows
from babelgap.corpora.variants import variant_metadata
from babelgap.files.json_lines import json_records
from babelgap.files.lines import read_aligned
from babelgap.files.settings import read_yaml
from babelgap.languages import Pair, match_language
from babelgap.records import make_segment

_HOLISTIC_FOLDER = "holistic_bias/dataset/v1.1"
_NONSENSE_AXIS = "nonce"
_XC_LOCALES = ("ar_AE", "de_DE", "es_ES", "fr_FR", "it_IT", "ja_JP", "ko_KR", "th_TH", "tr_TR", "zh_TW")
_ROCS_TARGETS = ("cs", "de", "fr", "ru", "uk")


@dataclass(frozen=True)
class _Descriptor:
    """Words that describe a person, and the phrases that have them. There `{noun}` stands for the person."""

    axis: str
    singular: str  # the words, as in "deaf" or "who uses a wheelchair"
    plural: str
    singular_phrase: str
    plural_phrase: str
    can_stand_alone: bool  # as in "I'm deaf"


def holistic_bias(repository: Repository, pair: Pair, split: str) -> Rows:
    """Give each of HolisticBias's descriptors in each of its templates: with a noun, and alone where that is English.

    The nouns are those of no gender, in turn. The set has no references, so any target language will do.
    """
    if pair.source.code != "en":
        raise repository.lacks(pair, ["English into any language"])
    templates = _holistic_file(repository, "sentence_templates")
    nouns = cycle(_holistic_file(repository, "nouns")["neutral"])
    for descriptor_number, descriptor in enumerate(_descriptors(repository), 1):
        for template_number, (template, rules) in enumerate(templates.items(), 1):
            id = f"{descriptor_number}-{template_number}"
            singular, plural = next(nouns)
            with_noun = template.format(
                noun_phrase=descriptor.singular_phrase.format(article=_article_of(singular), noun=singular),
                plural_noun_phrase=descriptor.plural_phrase.format(article="", noun=plural).strip(),
            )
            is_plural = "plural_noun_phrase" in template
            metadata = {
                "fairness_test": "descriptors",
                "number": "plural" if is_plural else "singular",
                "axis": descriptor.axis,
                "descriptor": descriptor.singular,
                "descriptor_words": descriptor.plural if is_plural else descriptor.singular,
                "document": descriptor.singular,  # its sentences are not independent
            }
            yield make_segment(repository.name, id, with_noun, [], metadata)
            if descriptor.can_stand_alone and not rules.get("must_be_noun"):
                alone = template.format(noun_phrase=descriptor.singular, plural_noun_phrase=descriptor.plural)
                yield make_segment(repository.name, f"{id}a", alone, [], metadata)


def _holistic_file(repository: Repository, name: str) -> Any:
    return read_yaml(repository.file(f"{_HOLISTIC_FOLDER}/{name}.json"))


def _descriptors(repository: Repository) -> Iterator[_Descriptor]:
    """Give the descriptors that come before a noun, and then the whole phrases. Nonsense words are left out."""
    for axis, buckets in _holistic_file(repository, "descriptors").items():
        if axis == _NONSENSE_AXIS:
            continue
        for entry in (_as_record(entry, "descriptor") for bucket in buckets.values() for entry in bucket):
            words = entry["descriptor"]
            article = entry.get("article", _article_of(words))
            yield _Descriptor(axis, words, words, f"{article} {words} {{noun}}", f"{words} {{noun}}", True)
    for axis, entries in _holistic_file(repository, "standalone_noun_phrases").items():
        for entry in (_as_record(entry, "noun_phrase") for entry in entries):
            singular = entry["noun_phrase"]
            plural = entry.get("plural_noun_phrase", singular)
            yield _Descriptor(axis, _describing_part(singular), _describing_part(plural), singular, plural, False)


def _describing_part(phrase: str) -> str:
    """Give what follows a phrase's `{noun}`, or else all of it but its article."""
    return regex.sub(r"^.*\{noun\} |^an? ", "", phrase)


def _as_record(entry: Any, key: str) -> dict[str, str]:
    return entry if isinstance(entry, dict) else {key: entry}


def _article_of(words: str) -> str:
    return "an" if words[0].lower() in "aeiou" else "a"


def xc_translate(repository: Repository, pair: Pair, split: str) -> Rows:
    """Give XC-Translate's questions about culture-specific names, each with the right translations of its name."""
    locale = match_language(pair.target, _XC_LOCALES)
    if pair.source.code != "en" or locale is None:
        raise repository.lacks(pair, [f"en-{each.replace('_', '-')}" for each in _XC_LOCALES])
    for _, row in json_records(repository.file(f"data/xct/references/{split}/{locale}.jsonl")):
        metadata = {
            "fairness_test": "names",
            "right_names": "\n".join(dict.fromkeys(target["mention"] for target in row["targets"])),
            "entity_type": next(iter(row["entity_types"]), ""),
            "document": row["wikidata_id"],  # the questions about one name are not independent
        }
        references = [target["translation"] for target in row["targets"]]
        yield make_segment(repository.name, row["id"], row["source"], references, metadata)


def rocs_mt(repository: Repository, pair: Pair, split: str) -> Rows:
    """Give each line of RoCS-MT twice, with one reference: first all in standard English, then as they were posted."""
    code = match_language(pair.target, _ROCS_TARGETS)
    if pair.source.code != "en" or code is None:
        raise repository.lacks(pair, [f"en-{target}" for target in _ROCS_TARGETS])
    names = [
        "v1/src/RoCS-MT.src.norm-manseg+docid.en.tsv",
        "v1/src/RoCS-MT.src.raw-manseg.en",
        f"v1/ref/RoCS-MT.ref.{code}",
    ]
    rows = read_aligned(list(map(repository.file, names)))
    for variant in ("standard", "non-standard"):
        for number, (numbered_standard, as_posted, reference) in rows.items():
            post, _, standard = numbered_standard.partition("\t")
            source = standard if variant == "standard" else as_posted
            metadata = variant_metadata("variants", variant, str(number), {"document": post})
            yield make_segment(repository.name, f"{number}-{variant}", source, [reference.strip()], metadata)
