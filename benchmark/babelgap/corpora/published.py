"""The corpora that babelgap knows by name, and the layout of each."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import PurePosixPath

from babelgap.corpora import gender
from babelgap.corpora.eurlex import eurlex
from babelgap.corpora.repository import Repository, read_rows
from babelgap.corpora.sampling import Rows
from babelgap.languages import Language, Pair, find_language, match_language
from babelgap.records import Segment, Skipped, make_segment

# WMT24++ has two regions for these languages. A bare tag takes the one that most speakers of it would expect.
_USUAL_REGIONS = {"fr": "fr_FR"}


@dataclass(frozen=True)
class Published:
    repository: str
    domain: str
    splits: tuple[str, ...]  # the first is the default
    load: Callable[[Repository, Pair, str], Rows]
    sample: str = "first"
    commit: str | None = None  # of a repository on GitHub


def _segment(
    repository: Repository, id: object, source: str | None, reference: str | None, **metadata: object
) -> Segment:
    details = {name: str(value) for name, value in metadata.items() if value is not None}
    return make_segment(repository.name, str(id), source or "", [reference or ""], details)


def _other_than_english(repository: Repository, pair: Pair, offered: Iterable[str]) -> str:
    spellings = list(offered)
    other = pair.target if pair.source.code == "en" else pair.source
    usual = _USUAL_REGIONS.get(other.tag)
    found = usual if usual in spellings else match_language(other, spellings)
    if "en" not in (pair.source.code, pair.target.code) or found is None:
        raise repository.lacks(pair, (f"en-{spelling}" for spelling in spellings))
    return found


def _from_english(pair: Pair, english: str | None, other: str | None) -> tuple[str | None, str | None]:
    return (english, other) if pair.source.code == "en" else (other, english)


def _wmt(repository: Repository, pair: Pair, split: str) -> Rows:
    files = [path for path in map(PurePosixPath, repository.names()) if path.match(f"*/{split}-*.parquet")]
    stored = {path.parent.name for path in files}
    codes = [pair.source.code, pair.target.code]
    folder = next((name for name in stored if sorted(name.split("-")) == sorted(codes)), None)
    if folder is None or "Hant" in (pair.source.script, pair.target.script):
        raise repository.lacks(f"{split} split for {pair}", stored)
    paths = [repository.file(str(path)) for path in sorted(files) if path.parent.name == folder]
    for number, row in enumerate(read_rows("parquet", paths, ["translation"]), 1):
        yield _segment(repository, number, *(row["translation"][code] for code in codes))


def _banglanmt(repository: Repository, pair: Pair, split: str) -> Rows:
    _other_than_english(repository, pair, ["bn"])
    path = repository.member("data/BanglaNMT.tar.bz2", f"{split}.jsonl")
    for number, row in enumerate(read_rows("json", [path], ["bn", "en"]), 1):
        yield _segment(repository, number, *_from_english(pair, row["en"], row["bn"]))


def _stems(repository: Repository, pattern: str) -> list[str]:
    return [path.stem for path in map(PurePosixPath, repository.names()) if path.match(pattern)]


def _elrc(repository: Repository, pair: Pair, split: str) -> Rows:
    code = _other_than_english(repository, pair, (stem[3:] for stem in _stems(repository, "csv/en-*.csv")))
    path, seen = repository.file(f"csv/en-{code}.csv"), set()
    for number, row in enumerate(read_rows("csv", [path], ["source_text", "target_text"]), 1):
        english, other = row["source_text"], row["target_text"]
        if english in seen:
            yield Skipped("repeated")
        elif any(mark in english + other for mark in ("<w:", "</w:", "PAGEREF", "MERGEFORMAT", "HYPERLINK ")):
            yield Skipped("with Word markup")
        else:
            yield _segment(repository, number, *_from_english(pair, english, other))
        seen.add(english)


def _literature(repository: Repository, pair: Pair, split: str) -> Rows:
    names = [name for name in repository.names() if name.endswith((".parquet", ".csv"))]
    parquet = [name for name in names if name.endswith(".parquet")]
    if not names:
        raise repository.lacks("Parquet or CSV file", repository.names())
    paths = [repository.file(name) for name in sorted(parquet or names)]
    stored, seen = set(), set()
    for number, row in enumerate(read_rows("parquet" if parquet else "csv", paths, ["X_lang", "y_lang"]), 1):
        texts = [name for name in ("X", "y", "source_text", "target_text") if name in row]
        if len(texts) != 2:
            raise repository.lacks("columns X and y", row)
        sides = {_code(row[tag]): row[text] for tag, text in zip(("X_lang", "y_lang"), texts, strict=True)}
        stored.add("-".join(sorted(sides)))
        if set(sides) != {pair.source.code, pair.target.code}:
            continue
        both = sides[pair.source.code], sides[pair.target.code]
        yield Skipped("repeated") if both in seen else _segment(repository, number, *both)
        seen.add(both)
    if not seen:
        raise repository.lacks(pair, stored)


def _code(spelling: object) -> str:
    found = find_language(str(spelling)[:3].strip("_-"))
    return found.code if found else str(spelling)


def _wmt24pp(repository: Repository, pair: Pair, split: str) -> Rows:
    code = _other_than_english(repository, pair, (stem[3:] for stem in _stems(repository, "en-*.jsonl")))
    rows = read_rows("json", [repository.file(f"en-{code}.jsonl")], ["source", "target", "is_bad_source", "domain"])
    for number, row in enumerate(rows, 1):
        if row["is_bad_source"]:
            yield Skipped("marked as a bad source")
        else:
            texts = _from_english(pair, row["source"], row["target"])
            yield _segment(repository, number, *texts, domain=row["domain"], document=row.get("document_id"))


def _flores(repository: Repository, pair: Pair, split: str) -> Rows:
    codes = _stems(repository, f"{split}/*.jsonl")

    def side(language: Language) -> dict[object, dict[str, str]]:
        code = language.nllb if language.nllb in codes else match_language(language, codes)
        if code is None:
            raise repository.lacks(language.name, codes)
        return {row["id"]: row for row in read_rows("json", [repository.file(f"{split}/{code}.jsonl")], ["id", "text"])}

    references = side(pair.target)
    for id, row in side(pair.source).items():
        reference = references.get(id, {}).get("text")
        yield _segment(repository, id, row["text"], reference, domain=row.get("domain"), topic=row.get("topic"))


_GENEVAL = "amazon-science/machine-translation-gender-eval"
_GENEVAL_COMMIT = "c77132ccd248d0b09ac185aebebc94f1051dbc9e"

PUBLISHED = {
    "wmt18": Published("wmt/wmt18", "general", ("validation", "test"), _wmt),
    "wmt19": Published("wmt/wmt19", "general", ("validation",), _wmt),
    "banglanmt": Published("csebuetnlp/BanglaNMT", "general", ("validation", "test"), _banglanmt),
    "multieurlex": Published("coastalcph/multi_eurlex", "law", ("test", "dev"), eurlex, "random"),
    "elrc-medical": Published("qanastek/ELRC-Medical-V2", "medical", ("all",), _elrc, "random"),
    "literature": Published(
        "Nothingger/kaz-rus-eng-literature-parallel-corpus", "literature", ("train",), _literature, "random"
    ),
    "wmt24pp": Published("google/wmt24pp", "general", ("test",), _wmt24pp),
    "flores": Published("openlanguagedata/flores_plus", "general", ("devtest", "dev"), _flores),
    "mt-geneval": Published(
        _GENEVAL, "general", ("test", "dev"), gender.geneval_counterfactual, "random", _GENEVAL_COMMIT
    ),
    "mt-geneval-context": Published(
        _GENEVAL, "general", ("dev", "test"), gender.geneval_contextual, "random", _GENEVAL_COMMIT
    ),
    "mittens": Published(
        "google-research-datasets/mittens",
        "general",
        ("all",),
        gender.mittens,
        "random",
        "1635a8076672d022695213942bda98ce046892a4",
    ),
    "winomt": Published(
        "gabrielStanovsky/mt_gender",
        "general",
        ("all",),
        gender.winomt,
        "random",
        "586292861cf2efdda2dec03c69c3408995a8b293",
    ),
    "gate-xe": Published(
        "MicrosoftTranslator/GATE-XE",
        "general",
        ("all",),
        gender.gate,
        "random",
        "58edc6a19cd572b88929dcf9324ca1dbbc586812",
    ),
}
