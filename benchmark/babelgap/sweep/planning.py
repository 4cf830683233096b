"""From a config to a plan. Every corpus is read and every model is looked up here, before any long work."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any
from uuid import uuid4

from babelgap.corpora.loading import load_corpus
from babelgap.engines.hub import Pins
from babelgap.engines.prompts import load_prompt
from babelgap.engines.registry import look_up_model
from babelgap.engines.remote.service_languages import service_code
from babelgap.engines.settings import FunctionSettings, RecordedSettings, ServiceSettings
from babelgap.errors import InputError, suggest
from babelgap.files.fingerprints import file_fingerprint, fingerprint, folder_fingerprint
from babelgap.files.locations import user_path
from babelgap.files.tables import TABLE_SUFFIXES, suffix_of
from babelgap.files.writing import file_name
from babelgap.inputs.aligning import Aligner
from babelgap.inputs.directions import check_direction
from babelgap.inputs.formats.wmt import text_folder
from babelgap.languages import Pair, language, parse_pair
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

    @property
    def key(self) -> str:
        return f"{self.name}/{self.pair}"


def make_plan(config: Config, earlier: dict[str, Any] | None, progress: Progress) -> tuple[Plan, dict[str, Corpus]]:
    """Resolve a config, and give the plan with the content of each of its corpus files.

    `earlier` is the plan that the run folder already has. Whatever is wrong is added to the config's faults.
    """
    earlier = earlier or {"revisions": {}, "examples": {}, "scorers": {}}
    pins = Pins(earlier["revisions"])
    directions = list(_directions(config, pins, earlier["examples"], progress))
    # With a corpus lacking, the checks of slices and cells would report what only follows from that.
    expected = sum(len(pairs) for _, pairs in config.corpora.values())
    has_all_directions = config.has_all_corpora and len(directions) == expected
    if has_all_directions:
        with config.faults.noted(), blamed_on(config.path, "slices"):
            check_columns(config.evaluation.slices, [direction.corpus.segments[0] for direction in directions])
    systems = {}
    cells = []
    for done, model in enumerate(config.models.values()):
        progress("Checking models", done, len(config.models))
        with _faults_of_model(config, model):
            systems[model.name] = _system(model, config.base, pins)
            is_aligned = model.entry.unit == "document" or getattr(model.engine, "align", False)
            aligned_by = Aligner(pins).signature if is_aligned else None
            for direction in _directions_of(model, directions) if has_all_directions else ():
                with _faults_of_model(config, model):
                    cells.append(_cell(model, systems[model.name], direction, config.base, aligned_by))
    progress("Checking models", len(config.models), len(config.models))
    scorers = {
        name: scorer_class(name, config.own).resumed(options, earlier["scorers"].get(name, {}))
        for name, options in config.evaluation.scorers.items()
    }
    examples = {direction.key: [segment.id for segment in direction.corpus.spare] for direction in directions}
    plan = Plan(
        **dict(config.evaluation.changed(scorers=scorers)),
        systems=systems,
        cells=cells,
        revisions=pins.revisions,
        examples=earlier["examples"] | examples,
    )
    return plan, {direction.file: direction.corpus for direction in directions}


@contextmanager
def _faults_of_model(config: Config, model: ModelConfig) -> Iterator[None]:
    """Note an error in the block as a fault of a model's entry, and go on."""
    with config.faults.noted(), blamed_on(config.path, "models", model.place, subject=model.name):
        yield


def _directions(
    config: Config, pins: Pins, examples: Mapping[str, Sequence[str]], progress: Progress
) -> Iterator[_Direction]:
    """Read each direction of each corpus. One that cannot be read is noted as a fault, and left out."""
    entries = [model.entry for model in config.models.values()]
    most_context = max((entry.context for entry in entries), default=0)
    wanted = [(place, settings, pair, pairs) for place, (settings, pairs) in config.corpora.items() for pair in pairs]
    for done, (place, settings, pair, pairs) in enumerate(wanted):
        progress("Reading corpora", done, len(wanted))
        direction = None
        with config.faults.noted(), blamed_on(config.path, "corpora", place, subject=f"{settings.label} {pair}"):
            kept_examples = examples.get(f"{settings.label}/{pair}", ())
            corpus = load_corpus(settings, pair, pairs, pins, kept_examples, most_context)
            check_direction("the corpus", pair, corpus.segments)
            if any(entry.terms for entry in entries):
                corpus = _with_terms(corpus, pair, config.glossary)
            direction = _direction(settings.label, pair, corpus)
        if direction:
            yield direction
    progress("Reading corpora", len(wanted), len(wanted))


def _direction(name: str, pair: Pair, corpus: Corpus) -> _Direction:
    """Name a corpus's file by a digest of all that it holds, and its signature by one of the scored texts alone."""
    texts = fingerprint([(segment.source, segment.references) for segment in corpus.segments])
    details = [(segment.id, segment.metadata) for segment in corpus.segments]
    spare = [(segment.source, segment.references) for segment in corpus.spare]
    file = f"corpora/{file_name(name)}/{pair}-{fingerprint(texts, details, spare, corpus.rows)}.parquet"
    return _Direction(name, pair, corpus, file, f"data:{name}/{pair}@{texts[:8]}")


def _with_terms(corpus: Corpus, pair: Pair, file: Path | None) -> Corpus:
    """Note in each segment the terms that a prompt may show: its own, and those of the glossary in its source."""
    glossary = {entry.term: entry for entry in read_glossary(file, pair)} if file else {}
    index = TermIndex(glossary, pair.source)

    def with_terms(segment: Segment) -> Segment:
        """List a segment's terms with their translations, as a prompt would show them."""
        entries = {term: glossary[term] for term, _ in index.find_in(TermFinder(segment.source or "", pair.source))}
        entries |= {entry.term: entry for entry in entries_of(segment.metadata)}
        listed = [
            f"{term} → {' or '.join(entry.translations)}" for term, entry in entries.items() if entry.translations
        ]
        return replace(segment, metadata={**segment.metadata, "prompt_terms": "; ".join(listed)})

    return replace(corpus, segments=list(map(with_terms, corpus.segments)))


def _directions_of(model: ModelConfig, directions: list[_Direction]) -> list[_Direction]:
    """Choose the directions that a model runs on: those that its entry allows, and that it has files for."""
    pairs = [str(parse_pair(spelling)) for spelling in model.entry.pairs or ()]
    corpora = model.entry.corpora or []
    _check_in_sweep(pairs, {str(direction.pair) for direction in directions})
    _check_in_sweep(corpora, {direction.name for direction in directions})
    chosen = [
        direction
        for direction in directions
        if (not pairs or str(direction.pair) in pairs) and (not corpora or direction.name in corpora)
    ]
    if isinstance(model.engine, RecordedSettings):
        chosen = _directions_with_files(model.engine.files, chosen)
    if not chosen:
        raise InputError("no corpus of the sweep has the pairs that it is limited to. Check `pairs` and `corpora`.")
    return chosen


def _check_in_sweep(names: Sequence[str], known: set[str]) -> None:
    for name in names:
        if name not in known:
            raise InputError(f"the sweep has no {name}. {suggest(name, known)}")


def _directions_with_files(files: str | dict[str, str], directions: list[_Direction]) -> list[_Direction]:
    """Keep the directions that a recorded model has a file for. Refuse a file that serves too many, or none."""
    chosen = [direction for direction in directions if _recorded_file(files, direction)]
    paths = [Path(_recorded_file(files, direction) or "") for direction in chosen]
    # A table, WMT's files and a TMX can say which of their rows are for which direction.
    of_one_direction = [
        path for path in paths if suffix_of(path) not in (*TABLE_SUFFIXES, ".xml", ".tmx") and not path.is_dir()
    ]
    if len(set(of_one_direction)) < len(of_one_direction):
        raise InputError("one file would serve several directions or corpora. Put {pair} or {corpus} in `files`.")
    if isinstance(files, dict):
        for key, file in files.items():
            if not any(_recorded_file({key: file}, direction) for direction in chosen):
                raise InputError(f"`files` names {key}, which the sweep does not have. Add it, or take it out.")
    return chosen


def _recorded_file(files: str | dict[str, str], direction: _Direction) -> str | None:
    """Find a recorded model's file for a direction. `files` is a pattern, or patterns by `pair` or `corpus/pair`."""
    if isinstance(files, str):
        return filled(files, direction.name, direction.pair) or None
    patterns = {}
    for key, file in files.items():
        corpus, _, pair = key.rpartition("/")
        patterns[corpus, parse_pair(pair)] = file
    pattern = patterns.get((direction.name, direction.pair)) or patterns.get(("", direction.pair), "")
    return filled(pattern, direction.name, direction.pair) or None


def _system(model: ModelConfig, base: Path, pins: Pins) -> System:
    """Look a model up, load its prompt, and refuse the settings that its kind cannot take."""
    settings = model.engine
    shown = model.entry.model_dump(include={"parameters", "series", "step"})
    _check_price(model)
    if isinstance(settings, RecordedSettings | FunctionSettings):
        return System(engine=settings, **shown)
    known = look_up_model(settings, pins)
    prompt = load_prompt(model.entry.prompt or known.family.prompt or known.kind, base)
    if model.entry.shots and known.kind == "translator":
        raise InputError("a translation model takes no examples. Set `shots: 0`.")
    if model.entry.terms and known.kind in ("translator", "t5"):
        raise InputError("a translation model takes no terms. Leave out `terms`.")
    if model.entry.context and model.entry.unit == "document":
        raise InputError("a whole document needs no context. Leave out `context`.")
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


def _check_price(model: ModelConfig) -> None:
    """Refuse a price for something that is not counted."""
    price = model.entry.price
    if price and price.characters is None and isinstance(model.engine, ServiceSettings | RecordedSettings):
        raise InputError(f"{model.engine.engine} counts no tokens. Give the price of a million `characters`.")


def _cell(model: ModelConfig, system: System, direction: _Direction, base: Path, aligned_by: str | None) -> PlannedCell:
    """Plan one model on one direction. Its folder is named by a digest of all that decides its translations."""
    recorded = None
    if isinstance(system.engine, RecordedSettings):
        recorded = (base / user_path(_recorded_file(system.engine.files, direction) or "")).absolute()
        content = _digest_of_recorded(recorded)
        key = fingerprint(content, direction.file, system.engine.encoding, model.name)
        signature = f"model:recorded@{content[:8]}"
    elif isinstance(system.engine, FunctionSettings):
        # With no revision, nothing tells whether the function, or a model behind it, is still the same.
        key = fingerprint(system.engine.revision or uuid4().hex)
        signature = f"model:function@{system.engine.revision}"
    else:
        wording = _digest_of_messages(model, system, direction)
        if isinstance(system.engine, ServiceSettings):
            wording = _with_service_codes(wording, system.engine, direction.pair)
        key = fingerprint(system.weights, system.identity, wording, system.decoding.identity())
        signature = _signature_of_model(model, system)
    if model.entry.unit == "document" and not any(segment.document for segment in direction.corpus.segments):
        raise InputError(f"{direction.name} names no documents. Give it a `document` column, or leave out `unit`.")
    if aligned_by:
        key = fingerprint(key, "aligned")
        signature += f"|unit:{model.entry.unit}|aligned:{aligned_by}"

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
        unit=model.entry.unit,
        price=model.entry.price,
    )


def _with_service_codes(wording: str, settings: ServiceSettings, pair: Pair) -> str:
    """Refuse a language that a service lacks. Dari and its like, which are tagged as regions, join the digest."""
    for side in (pair.source, pair.target):
        code = service_code(settings, side)
        if side.region and "-" not in code and code != service_code(settings, language(side.code)):
            wording = fingerprint(wording, code)
    return wording


def _digest_of_recorded(path: Path) -> str:
    if not path.exists():
        raise InputError(f"{path} does not exist. Check `files`, or limit this model with `pairs`.")
    return folder_fingerprint(text_folder(path) or path) if path.is_dir() else file_fingerprint(path)


def _digest_of_messages(model: ModelConfig, system: System, direction: _Direction) -> str:
    """Give a digest of the messages as they are sent, so that a language's name and the examples count too."""
    assert system.prompt
    examples = direction.corpus.spare[: system.shots]
    if not all(example.references for example in examples):
        raise InputError(f"{direction.name} has no references to make examples of. Set `shots: 0`.")
    if len(examples) < system.shots:
        raise InputError(
            f"{system.shots} examples must come from outside the sample of {direction.name} {direction.pair}, "
            f"which leaves {len(examples)}. Give that corpus a lower `limit`."
        )
    prompted = [segment.as_prompted(model.entry.context, bool(system.terms)) for segment in direction.corpus.segments]
    has_context = any(segment.context for segment in prompted)
    if model.entry.context and not has_context:
        raise InputError(f"{direction.name} has no documents to take a context from. Add a `document` column.")
    if system.terms and not any(segment.metadata["shown_terms"] for segment in prompted):
        raise InputError(f"{direction.name} has no terms to show. Add a `terms` column, or `glossary` under `scoring`.")
    context = "{context}" if has_context else ""
    turns = system.prompt.messages(direction.pair, "{text}", examples, context, system.terms or "")
    return fingerprint([(turn.role, turn.content) for turn in turns], system.prompt.stop)


def _signature_of_model(model: ModelConfig, system: System) -> str:
    """Write the part of a score's signature that names the model, its prompt and its decoding."""
    assert system.prompt
    template = fingerprint(system.prompt.model_dump(exclude={"settings"}))[:8]
    parts = [
        f"model:{system.weights}",
        _listed(system.identity, ":", "|"),
        f"prompt:{Path(model.entry.prompt or 'default').stem}@{template}",
        f"shots:{system.shots}",
        f"decoding:{_listed(system.decoding.identity(), '=', ',') or 'greedy'}",
    ]
    if model.entry.context:
        parts.append(f"context:{model.entry.context}")
    if system.terms:
        parts.append(f"terms:{fingerprint(system.terms)[:8]}")
    return "|".join(parts)


def _listed(settings: dict[str, object], joint: str, separator: str) -> str:
    """Write settings as names and values, in order. A nested mapping is written as its digest."""
    shown = {name: fingerprint(value)[:8] if isinstance(value, dict) else value for name, value in settings.items()}
    return separator.join(f"{name}{joint}{value}" for name, value in sorted(shown.items()))
