"""The settings of a COMET regression model that babelgap implements. It refuses any other."""

from pathlib import Path
from typing import Any

from babelgap.errors import InputError

# Each setting that shapes a score, with the values that are implemented. The first is the package's default.
_SETTINGS: dict[str, tuple[object, ...]] = {
    "class_identifier": ("regression_metric",),
    "encoder_model": ("XLM-RoBERTa",),
    "pool": ("avg",),
    "layer": ("mix",),
    "layer_transformation": ("softmax", "sparsemax", "sparsemax_patch"),
    "layer_norm": (True, False),
    "activations": ("Tanh",),
    "final_activation": (None, "Sigmoid"),
}
_NO_EFFECT_ON_SCORES = {
    "batch_size",
    "dropout",
    "encoder_learning_rate",
    "hidden_sizes",
    "keep_embeddings_frozen",
    "layerwise_decay",
    "learning_rate",
    "load_pretrained_weights",
    "local_files_only",
    "loss",
    "nr_frozen_epochs",
    "optimizer",
    "pretrained_model",
    "train_data",
    "validation_data",
    "warmup_steps",
}


def checked_settings(saved: dict[str, Any], checkpoint: Path) -> dict[str, Any]:
    """Give those of a COMET checkpoint's settings that shape a score, with defaults. Refuse any not implemented."""
    for name, value in saved.items():
        if name not in _NO_EFFECT_ON_SCORES and value not in _SETTINGS.get(name, ()):
            raise InputError(
                f"{checkpoint} sets {name} to {value!r}, which babelgap does not implement. Score it with the "
                "official package: run `babelgap comet setup`, then add --comet-package (`comet_package: true`)."
            )
    return {name: saved.get(name, default) for name, (default, *_) in _SETTINGS.items()}
