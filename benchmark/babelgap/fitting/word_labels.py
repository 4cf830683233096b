"""Labels for words: MT-GenEval's gender tags, and spaCy's reading of the English carried over by the alignment."""

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from babelgap.corpora.published import PUBLISHED
from babelgap.corpora.repository import GitHubRepository, Repository
from babelgap.engines.hub import Pins
from babelgap.engines.word_encoder import DEFAULT_ENCODER, WordEncoder
from babelgap.errors import InputError, suggest
from babelgap.files.lines import read_aligned
from babelgap.findings import Span, span
from babelgap.fitting.english_labels import UNKNOWN, EnglishLabeller, WordLabels
from babelgap.records import Progress
from babelgap.text.alignment import Alignment, EncodedText, align
from babelgap.text.word_facts import FACTS, network_inputs

LANGUAGES = ("ar", "de", "es", "fr", "hi", "it", "pt", "ru")
# Splitting a line at this pattern leaves its tagged parts at the odd indices.
_TAGGED_PART = re.compile(r"(<[FM]>.*?</[FM]>)")
_TAG = re.compile("</?[FM]>")
# Columns of a sentence's facts.
_ROLE = FACTS.index("role")
_MARKED = FACTS.index("marked")
_FEMININE = FACTS.index("feminine")


@dataclass(frozen=True)
class LabelledSentence:
    """One example for the network. Each array has a row for each word."""

    inputs: np.ndarray
    facts: np.ndarray  # 0, 1 or UNKNOWN
    describes: np.ndarray  # the index of a word, or UNKNOWN


@dataclass(frozen=True)
class _GenderTag:
    span: Span
    is_feminine: bool


@dataclass(frozen=True)
class _TaggedSentence:
    text: str  # without the tags
    tags: list[_GenderTag]


@dataclass(frozen=True)
class _TranslatedSentence:
    english: _TaggedSentence
    translations: list[_TaggedSentence]


def training_examples(
    encoder_name: str | None, local_copy: Path | None, without: Sequence[str], progress: Progress
) -> list[LabelledSentence]:
    """Label MT-GenEval's annotated sentences in each of its languages, apart from those in `without`."""
    unknown_languages = sorted(set(without) - set(LANGUAGES))
    if unknown_languages:
        raise InputError(
            f"MT-GenEval has no tags in {unknown_languages[0]}. {suggest(unknown_languages[0], LANGUAGES)}"
        )
    labeller = EnglishLabeller()
    corpus = PUBLISHED["mt-geneval"]
    repository = GitHubRepository(corpus.repository, corpus.commit, local_copy)
    encoder = WordEncoder(Pins().model(encoder_name or DEFAULT_ENCODER))
    examples: list[LabelledSentence] = []
    for done, code in enumerate(LANGUAGES, 1):
        if code not in without:
            examples += _labelled(_read_sentences(repository, code), labeller, encoder)
        progress("Encoding", done, len(LANGUAGES))
    return examples


def _read_sentences(repository: Repository, code: str) -> list[_TranslatedSentence]:
    """Read one language's pairs of a feminine and a masculine sentence, and take each gender in turn.

    Each gives that gender's English and its translation, and a second translation with the genders mixed.
    """
    folder = "data/sentences/dev/annotated"
    files = [
        repository.file(f"{folder}/geneval-sentences-{gender}-dev.en_{code}.{side}")
        for side in ("en", code)
        for gender in ("feminine", "masculine")
    ]
    generator = random.Random(0)
    sentences = []
    for line_number, row in read_aligned(files).items():
        feminine_english, masculine_english, feminine_translation, masculine_translation = row
        if line_number % 2 == 0:
            english = feminine_english
            translation = feminine_translation
            other_translation = masculine_translation
        else:
            english = masculine_english
            translation = masculine_translation
            other_translation = feminine_translation
        mixed = _with_genders_mixed(translation, other_translation, generator)
        sentences.append(_TranslatedSentence(_parse_tags(english), [_parse_tags(translation), _parse_tags(mixed)]))
    return sentences


def _with_genders_mixed(tagged_line: str, other_line: str, generator: random.Random) -> str:
    """Give the other gender's line with each tagged part drawn from either line, if both have as many tags.

    Mixed, a word's gender cannot be guessed from the others, which is how a misgendered sentence looks.
    """
    parts = _TAGGED_PART.split(tagged_line)
    mixed_parts = _TAGGED_PART.split(other_line)
    if len(parts) == len(mixed_parts):
        for index in range(1, len(parts), 2):
            mixed_parts[index] = generator.choice((parts[index], mixed_parts[index]))
    return "".join(mixed_parts)


def _parse_tags(tagged_line: str) -> _TaggedSentence:
    """Take the <F> and <M> tags out of a line, and note which characters each of them held."""
    text = ""
    tags = []
    for index, part in enumerate(_TAGGED_PART.split(tagged_line)):
        start = len(text)
        text += _TAG.sub("", part)
        if index % 2 == 1:
            tags.append(_GenderTag(span(text, start, len(text)), is_feminine=part.startswith("<F>")))
    return _TaggedSentence(text, tags)


def _labelled(
    sentences: Sequence[_TranslatedSentence], labeller: EnglishLabeller, encoder: WordEncoder
) -> Iterator[LabelledSentence]:
    """Label each English line and its translations. A line of several sentences, or with no words, is left out."""
    versions = [version for sentence in sentences for version in (sentence.english, *sentence.translations)]
    encoded = encoder.encode(version.text for version in versions)
    parses = labeller.parser.pipe(sentence.english.text for sentence in sentences)
    for sentence, parse in zip(sentences, parses, strict=True):
        english = encoded[sentence.english.text]
        translations = [encoded[translation.text] for translation in sentence.translations]
        if len(english.sentences) != 1 or not all(len(text) for text in (english, *translations)):
            continue
        labels = labeller.labels_of(english, parse)
        _label_genders(labels.facts, english, sentence.english.tags)
        yield _example(english, labels)
        for translation, tagged in zip(translations, sentence.translations, strict=True):
            yield _example(translation, _carried_over(labels, align(english, translation), tagged.tags))


def _example(text: EncodedText, labels: WordLabels) -> LabelledSentence:
    return LabelledSentence(network_inputs(text).astype(np.float16), labels.facts, labels.describes)


def _label_genders(facts: np.ndarray, text: EncodedText, tags: Sequence[_GenderTag]) -> None:
    """Fill in the two columns of gender: a tagged word is marked and has its tag's gender, and no other is marked."""
    facts[:, _MARKED] = 0
    facts[:, _FEMININE] = UNKNOWN
    for tag in tags:
        words = text.words_in(tag.span)
        facts[words, _MARKED] = 1
        facts[words, _FEMININE] = tag.is_feminine


def _carried_over(english: WordLabels, alignment: Alignment, tags: Sequence[_GenderTag]) -> WordLabels:
    """Give a translation's words the labels of the English words that they are aligned with, and their own genders."""
    english_partner = alignment.backward.partner
    is_mutual = alignment.backward.mutual
    # A word that is nobody's best partner is no person, unless it is close to one. So it takes over only the zeros.
    partner_facts = english.facts[english_partner]
    facts = np.where(is_mutual[:, None] | (partner_facts == 0), partner_facts, UNKNOWN)
    _label_genders(facts, alignment.translation, tags)

    english_described = english.describes[english_partner]
    is_linked = is_mutual & (english_described != UNKNOWN) & alignment.forward.mutual[english_described]
    describes = np.where(is_linked, alignment.forward.partner[english_described], UNKNOWN)

    # Only the sentence's own person is tagged, so another's noun and its article may well show a gender.
    is_untagged_role = (english.facts[:, _ROLE] != 0) & (english.facts[english.describes, _MARKED] == 0)
    is_about_another = is_untagged_role[english_partner] | is_untagged_role[english_described]
    facts[(facts[:, _MARKED] == 0) & is_about_another, _MARKED] = UNKNOWN
    return WordLabels(facts, describes)
