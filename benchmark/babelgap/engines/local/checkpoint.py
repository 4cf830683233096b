"""What a model's small files say about it, read without loading a model library."""

import json
import re
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from jinja2.ext import loopcontrols
from jinja2.sandbox import ImmutableSandboxedEnvironment

from babelgap.engines.hub import Pinned
from babelgap.engines.local.pretrained import tokenizer_files
from babelgap.errors import InputError
from babelgap.families import Clue, ModelKind, family_of
from babelgap.files.lines import read_text

# Special tokens and language tags come first in a vocabulary, which may be tens of megabytes.
_TOKENIZER_BYTES = 2_000_000


class Checkpoint:
    def __init__(
        self,
        folder: Path,
        name: str,
        chat: bool | None = None,
        family: str | None = None,
        adapter: Pinned | None = None,
    ) -> None:
        self.folder, self._name, self._chat = folder, name, chat
        self.adapter = adapter
        self.config = _read(folder / "config.json")
        self._tokenizer_files = [*tokenizer_files(folder), *folder.glob("tokenizer_config.json")]
        self.family, self.versions = family_of(cache(self._look_up), family)

    @cached_property
    def adapter_config(self) -> dict[str, Any]:
        return _read(self.adapter.file("adapter_config.json")) if self.adapter else {}

    @cached_property
    def tuned_template(self) -> Any:
        """The one that an adapter was trained with, if it was saved."""
        if not self.adapter:
            return None
        own = self.adapter.small_files() / "chat_template.jinja"
        return (
            read_text(own, "utf-8")
            if own.is_file()
            else _read(own.with_name("tokenizer_config.json")).get("chat_template")
        )

    @cached_property
    def template(self) -> Any:
        """Where the tokenizer would find it, or else where only a processor would."""
        if self.tuned_template:
            return self.tuned_template
        if (self.folder / "chat_template.jinja").is_file():
            return read_text(self.folder / "chat_template.jinja", "utf-8")
        files = ("tokenizer_config.json", "chat_template.json", "processor_config.json")
        return next(filter(None, (_read(self.folder / name).get("chat_template") for name in files)), None)

    @cached_property
    def kind(self) -> ModelKind:
        kind = self.family.kind
        if kind == "translator":
            return kind
        if self.config.get("is_encoder_decoder") or self.config.get("model_type") in ("t5", "mt5", "umt5"):
            return "t5"
        if self._chat and not self.template and kind != "chat":
            raise InputError("this model has no chat template. Leave out `chat`.")
        if self._chat is not None:
            return "chat" if self._chat else "base"
        return kind or ("chat" if self.template else "base")

    @property
    def usual_context(self) -> int | None:
        """The length beyond which the model is set up in another way, if there is one."""
        text = self.config.get("text_config") or self.config
        places = (text, text.get("rope_parameters") or {}, text.get("rope_scaling") or {})
        return next(filter(None, (place.get(self.family.usual_context or "") for place in places)), None)

    def _look_up(self, clue: Clue) -> str:
        if clue in ("prompt", "unthinking_prompt"):
            return _rendered(self.template, {} if clue == "prompt" else {"enable_thinking": False})
        if clue == "tokenizer":
            return "".join(map(_head, self._tokenizer_files))
        return {
            "name": Path(self._name).name,
            "config": json.dumps(self.config),
            "template": str(self.template or ""),
            "files": "\n".join(path.name for path in self.folder.iterdir()),
        }[clue]


def _rendered(template: Any, options: dict[str, Any]) -> str:
    """Templates switch thinking in too many ways to tell from their source. This needs no model library."""
    jinja = ImmutableSandboxedEnvironment(trim_blocks=True, lstrip_blocks=True, extensions=[loopcontrols])
    known: dict[str, Any] = {
        "messages": [{"role": "user", "content": "Hi"}],
        "add_generation_prompt": True,
        "tools": None,
    }
    known |= {"bos_token": "", "eos_token": "", "strftime_now": str}
    try:
        return jinja.from_string(re.sub(r"{%-? *(?:end)?generation *-?%}", "", str(template or ""))).render(
            known | options
        )
    except Exception:  # a template is a program, and one that fails says why when it is used
        return ""


def _head(path: Path) -> str:
    with path.open("rb") as file:
        return file.read(_TOKENIZER_BYTES).decode(errors="replace")


def _read(path: Path) -> dict[str, Any]:
    try:
        return dict(json.loads(read_text(path, "utf-8"))) if path.is_file() else {}
    except (ValueError, TypeError) as error:
        raise InputError(f"{path} is not a JSON object. Download or save the model again.") from error
