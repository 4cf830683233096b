"""What kind of input a model expects, read from its small files without loading a model library."""

import json
from pathlib import Path
from typing import Any, Literal

from babelgap.errors import InputError
from babelgap.files.lines import read_text

# `t5` is told its task in words; `translator` takes bare text, and language codes if it knows several.
ModelKind = Literal["chat", "base", "t5", "translator"]

_TRANSLATORS = ("marian", "m2m_100", "nllb-moe", "mbart", "fsmt")


def model_kind(folder: Path, chat: bool | None) -> ModelKind:
    config = _read(folder / "config.json")
    if config.get("model_type") in _TRANSLATORS:
        return "translator"
    if config.get("is_encoder_decoder") or config.get("model_type") in ("t5", "mt5", "umt5"):
        return "t5"
    has_template = any(folder.glob("chat_template.*")) or bool(
        _read(folder / "tokenizer_config.json").get("chat_template")
    )
    if chat and not has_template:
        raise InputError("this model has no chat template. Leave out `chat`.")
    return "chat" if has_template and chat is not False else "base"


def _read(path: Path) -> dict[str, Any]:
    try:
        return dict(json.loads(read_text(path))) if path.is_file() else {}
    except (ValueError, TypeError) as error:
        raise InputError(f"{path} is not a JSON object. Download or save the model again.") from error
