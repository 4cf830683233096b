"""From a config to a plan. Every corpus is read and every model is looked up here, before any long work."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any
from uuid import uuid4

from babelgap.corpora.loading import load_corpus
from babelgap.engines.hub import Pins
from babelgap.engines.prompts import load_prompt
from babelgap.engines.registry import look_up
from babelgap.engines.settings import FunctionSettings, RecordedSettings
from babelgap.errors import InputError, suggest
from babelgap.files.fingerprints import file_fingerprint, fingerprint, folder_fingerprint
from babelgap.files.locations import user_path
from babelgap.files.tables import TABLE_SUFFIXES, suffix_of
from babelgap.files.writing import file_name
from babelgap.inputs.formats.wmt import text_folder
from babelgap.languages import Pair, parse_pair
from babelgap.records import Corpus, Progress, Segment
from babelgap.scorers.registry import scorer_class
from babelgap.stats.scores import check_columns
from babelgap.store.stored_cell import PlannedCell
from babelgap.sweep.config import Config, ModelConfig, blamed_on
from babelgap.sweep.many_models import filled
from babelgap.sweep.plan import Plan, System
from babelgap.text.terms.glossaries import entries_of, read_glossary
from babelgap.text.terms.matching import TermFinder, TermIndex

_TERMS = "Translate these terms as given, in whatever form the sentence needs: {terms}"


@dataclass(frozen=True)
class _Direction:
    name: str
    pair: Pair
    corpus: Corpus
    file: str
    signature: str


def make_plan(config: Config, earlier: dict[str, Any] | None, progress: Progress) -> tuple[Plan, dict[str, Corpus]]:
    """The plan, less whatever it adds to the config's faults, and each of its corpus files' content."""
    pins, faults = Pins(earlier and earlier.get("revisions")), config.faults
    from_end = earlier.get("examples_from_end", False) if earlier else True
    directions = list(_directions(config, pins, from_end, progress))
    # With a corpus lacking, these checks would report what only follows from that.
    whole = config.has_all_corpora and len(directions) == sum(len(pairs) for _, pairs in config.corpora.values())
    with faults.noted(), blamed_on(config.path, "slices"):
        check_columns(
            config.evaluation.slices if whole else (), [direction.corpus.segments[0] for direction in directions]
        )
    systems, cells = {}, []
    for done, model in enumerate(config.models.values()):
        progress("Checking models", done, len(config.models))
        with faults.noted(), blamed_on(config.path, "models", model.place, subject=model.name):
            system = systems[model.name] = _system(model, config.base, pins)
            for direction in _directions_of(model, directions) if whole else ():
                with faults.noted(), blamed_on(config.path, "models", model.place, subject=model.name):
                    cells.append(_cell(model, system, direction, config.base))
    progress("Checking models", len(config.models), len(config.models))
    before = earlier.get("scorers", earlier) if earlier else {}  # format 1 had them at the top
    scorers = {
        name: scorer_class(name, config.own).resumed(options, before.get(name) or {})
        for name, options in config.evaluation.scorers.items()
    }
    plan = Plan(
        **dict(config.evaluation.changed(scorers=scorers)),
        systems=systems,
        cells=cells,
        revisions=pins.revisions,
        examples_from_end=from_end,
    )
    return plan, {direction.file: direction.corpus for direction in directions}


def _directions(config: Config, pins: Pins, from_end: bool, progress: Progress) -> Iterator[_Direction]:
    entries = [model.entry for model in config.models.values()]
    wanted = [(place, settings, pair, pairs) for place, (settings, pairs) in config.corpora.items() for pair in pairs]
    for done, (place, settings, pair, pairs) in enumerate(wanted):
        progress("Reading corpora", done, len(wanted))
        corpus = None
        with config.faults.noted(), blamed_on(config.path, "corpora", place, subject=f"{settings.label} {pair}"):
            corpus = load_corpus(
                settings, pair, pairs, pins, from_end, max((each.context for each in entries), default=0)
            )
            corpus = _with_terms(corpus, pair, config.glossary) if any(each.terms for each in entries) else corpus
        if corpus is None:
            continue
        texts = fingerprint([(segment.source, segment.references) for segment in corpus.segments])
        details = [(segment.id, segment.metadata) for segment in corpus.segments]
        spare = [(segment.source, segment.references) for segment in corpus.spare]
        file = f"corpora/{file_name(settings.label)}/{pair}-{fingerprint(texts, details, spare, corpus.rows)}.parquet"
        yield _Direction(settings.label, pair, corpus, file, f"data:{settings.label}/{pair}@{texts[:8]}")
    progress("Reading corpora", len(wanted), len(wanted))


def _with_terms(corpus: Corpus, pair: Pair, file: Path | None) -> Corpus:
    """Each segment's own, and those of the glossary that its source has."""
    glossary = {entry.term: entry for entry in (read_glossary(file, pair) if file else ())}
    index = TermIndex(glossary, pair.source)

    def with_terms(segment: Segment) -> Segment:
        found = {term: glossary[term] for term, _ in index.find_in(TermFinder(segment.source or "", pair.source))}
        found |= {entry.term: entry for entry in entries_of(segment.metadata)}
        listed = "; ".join(
            f"{term} → {' or '.join(each.translations)}" for term, each in found.items() if each.translations
        )
        return replace(segment, metadata={**segment.metadata, "prompt_terms": listed})

    return replace(corpus, segments=list(map(with_terms, corpus.segments)))


def _directions_of(model: ModelConfig, directions: list[_Direction]) -> list[_Direction]:
    pairs = [str(parse_pair(spelling)) for spelling in model.entry.pairs or ()]
    for wanted, known in (
        (pairs, {str(d.pair) for d in directions}),
        (model.entry.corpora, {d.name for d in directions}),
    ):
        if unknown := [name for name in wanted or () if name not in known]:
            raise InputError(f"the sweep has no {unknown[0]}. {suggest(unknown[0], known)}")
    chosen = [
        direction
        for direction in directions
        if (not pairs or str(direction.pair) in pairs)
        and (not model.entry.corpora or direction.name in model.entry.corpora)
    ]
    if isinstance(model.engine, RecordedSettings):
        files = model.engine.files
        chosen = [direction for direction in chosen if _recorded_file(files, direction)]
        # A table can say which of its rows are for which direction.
        paths = (Path(_recorded_file(files, each) or "") for each in chosen)
        names = [
            path for path in paths if suffix_of(path) not in (*TABLE_SUFFIXES, ".xml", ".tmx") and not path.is_dir()
        ]
        if len(set(names)) < len(names):
            raise InputError("one file would serve several directions or corpora. Put {pair} or {corpus} in `files`.")
        if isinstance(files, dict) and (unused := [key for key in files if not _serves(key, files[key], chosen)]):
            raise InputError(f"`files` names {unused[0]}, which the sweep does not have. Add it, or take it out.")
    if not chosen:
        raise InputError("no corpus of the sweep has the pairs that it is limited to. Check `pairs` and `corpora`.")
    return chosen


def _serves(key: str, file: str, directions: list[_Direction]) -> bool:
    return any(_recorded_file({key: file}, direction) for direction in directions)


def _recorded_file(files: str | dict[str, str], direction: _Direction) -> str | None:
    """`files` is a pattern, or patterns by `pair` or by `corpus/pair`."""
    if isinstance(files, dict):
        by_key = {(key.rpartition("/")[0], parse_pair(key.rpartition("/")[2])): file for key, file in files.items()}
        files = by_key.get((direction.name, direction.pair)) or by_key.get(("", direction.pair), "")
    return filled(files, direction.name, direction.pair) or None


def _system(model: ModelConfig, base: Path, pins: Pins) -> System:
    settings, shown = model.engine, model.entry.model_dump(include={"parameters", "series", "step"})
    if isinstance(settings, RecordedSettings | FunctionSettings):
        return System(engine=settings, **shown)
    known = look_up(settings, pins)
    prompt = load_prompt(model.entry.prompt or known.family.prompt or known.kind, base)
    if model.entry.shots and known.kind == "translator":
        raise InputError("a translation model takes no examples. Set `shots: 0`.")
    if model.entry.terms and known.kind in ("translator", "t5"):
        raise InputError("a translation model takes no terms. Leave out `terms`.")
    if model.entry.context and not prompt.shows_context:
        raise InputError(
            "its prompt has no place for a context. Use `chat` or `professional`, or give yours a `context`."
        )
    return System(
        engine=known.settings,
        weights=known.weights,
        identity=known.identity,
        prompt=prompt,
        decoding=known.fitted(prompt.settings.changed(**model.decoding)),
        shots=model.entry.shots,
        trial=model.entry.trial,
        terms=_TERMS if model.entry.terms is True else model.entry.terms or None,
        **shown,
    )


def _cell(model: ModelConfig, system: System, direction: _Direction, base: Path) -> PlannedCell:
    recorded = None
    if isinstance(system.engine, RecordedSettings):
        recorded = (base / user_path(_recorded_file(system.engine.files, direction) or "")).absolute()
        if not recorded.exists():
            raise InputError(f"{recorded} does not exist. Check `files`, or limit this model with `pairs`.")
        content = (
            folder_fingerprint(text_folder(recorded) or recorded) if recorded.is_dir() else file_fingerprint(recorded)
        )
        key, signature = (
            fingerprint(content, direction.file, system.engine.encoding, model.name),
            f"model:recorded@{content[:8]}",
        )
    elif isinstance(system.engine, FunctionSettings):
        # With no revision, nothing tells whether the function, or a model behind it, is still the same.
        key, signature = fingerprint(system.engine.revision or uuid4().hex), f"model:function@{system.engine.revision}"
    else:
        assert system.prompt
        examples = direction.corpus.spare[: system.shots]
        if not all(example.references for example in examples):
            raise InputError(f"{direction.name} has no references to make examples of. Set `shots: 0`.")
        if len(examples) < system.shots:
            raise InputError(
                f"{system.shots} examples must come from outside the sample of {direction.name} {direction.pair}, "
                f"which leaves {len(examples)}. Give that corpus a lower `limit`."
            )
        # The messages as they are sent, so that a language's name and the examples count too.
        prompted = [each.as_prompted(model.entry.context, bool(system.terms)) for each in direction.corpus.segments]
        context = "{context}" if any(segment.context for segment in prompted) else ""
        if model.entry.context and not context:
            raise InputError(f"{direction.name} has no documents to take a context from. Add a `document` column.")
        if system.terms and not any(each.metadata["shown_terms"] for each in prompted):
            raise InputError(
                f"{direction.name} has no terms to show. Add a `terms` column, or `glossary` under `scoring`."
            )
        turns = system.prompt.messages(direction.pair, "{text}", examples, context, system.terms or "")
        messages = [(turn.role, turn.content) for turn in turns]
        wording, decoding = fingerprint(messages, system.prompt.stop), system.decoding.identity()
        key = fingerprint(system.weights, system.identity, wording, decoding)
        template = fingerprint(system.prompt.model_dump(exclude={"settings"}))[:8]
        signature = (
            f"model:{system.weights}|{_listed(system.identity, ':', '|')}"
            f"|prompt:{Path(model.entry.prompt or 'default').stem}@{template}|shots:{system.shots}"
            f"|decoding:{_listed(decoding, '=', ',') or 'greedy'}"
            + f"|context:{model.entry.context}" * bool(model.entry.context)
            + f"|terms:{fingerprint(system.terms)[:8]}" * bool(system.terms)
        )
    return PlannedCell(
        model=model.name,
        corpus=direction.name,
        pair=str(direction.pair),
        segments=len(direction.corpus.segments),
        skipped=dict(direction.corpus.skipped),
        folder=f"cells/{file_name(model.name)}/{file_name(direction.name)}/{direction.pair}/{key}",
        corpus_file=direction.file,
        data=direction.signature,
        system=signature,
        recorded_file=recorded and str(recorded),
        context=model.entry.context,
        terms=bool(system.terms),
    )


def _listed(settings: dict[str, object], joint: str, separator: str) -> str:
    shown = {name: fingerprint(value)[:8] if isinstance(value, dict) else value for name, value in settings.items()}
    return separator.join(f"{name}{joint}{value}" for name, value in sorted(shown.items()))
