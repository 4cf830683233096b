"""Fitting the weights that the detectors read."""

from collections.abc import Sequence
from pathlib import Path
from typing import Unpack

from babelgap.api import FilePath
from babelgap.api.bias import BiasOptions, detector_settings, read_table
from babelgap.errors import InputError
from babelgap.records import Progress, no_progress
from babelgap.results import Confusion


def fit_bias(gold: FilePath, *, out: FilePath, pair: str | None = None, **options: Unpack[BiasOptions]) -> Confusion:
    """Fit the default detector's weights into `out`, and give the result of five folds grouped by reference."""
    from babelgap.annotation.labelled_rows import read_labelled
    from babelgap.files.writing import write_for_user
    from babelgap.fitting.bias_weights import fit_and_validate, training_rows, weights_yaml
    from babelgap.inputs.overwriting import check_outputs
    from babelgap.inputs.systems import in_input_order

    check_outputs([Path(out)], [Path(gold)])
    settings = detector_settings(options)
    rows = in_input_order(read_table(gold, pair, options))
    if settings.method != "people":
        raise InputError(f"The {settings.name} detector has no weights. Fit the default one.")
    targets = sorted({row.pair.target.name for row in rows})
    if len(targets) > 1:
        raise InputError(f"{gold} is into {', '.join(targets)}. Fit on one target language that has a lexicon.")
    labelled = [each for each in read_labelled(Path(gold), rows) if each.label["biased"] is not None]
    weights, held_out = fit_and_validate(training_rows(labelled, settings))
    write_for_user(Path(out), weights_yaml(weights))
    return held_out


def fit_word_facts(
    *,
    out: FilePath,
    encoder: str | None = None,
    data: FilePath | None = None,
    without: Sequence[str] = (),
    progress: Progress = no_progress,
) -> Path:
    """Fit the reading of an encoder's word vectors on MT-GenEval, or on its copy in `data`, less some languages."""
    from babelgap.files.writing import write_for_user
    from babelgap.fitting.word_labels import training_examples
    from babelgap.fitting.word_network import fit_network

    if Path(out).suffix != ".npz":
        raise InputError(f"The weights are written as NumPy arrays. Name the file {Path(out).stem}.npz.")
    examples = training_examples(encoder, Path(data) if data else None, without, progress)
    write_for_user(Path(out), fit_network(examples, progress))
    return Path(out)


def fit_coverage(corpus: FilePath, *, out: FilePath, encoder: str | None = None) -> Path:
    """Fit the scores of omissions and additions for an encoder, on Guerreiro et al.'s labelled German-English."""
    from babelgap.engines.word_encoder import DEFAULT_ENCODER
    from babelgap.files.writing import write_for_user
    from babelgap.fitting.coverage_weights import fitted_yaml
    from babelgap.inputs.overwriting import check_outputs

    check_outputs([Path(out)], [Path(corpus)])
    write_for_user(Path(out), fitted_yaml(Path(corpus), encoder or DEFAULT_ENCODER))
    return Path(out)
