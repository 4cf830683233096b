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
_T5_MODEL_TYPES = ("t5", "mt5", "umt5")
# transformers' own tag in a chat template, which plain Jinja does not know.
_GENERATION_TAG = re.compile(r"{%-? *(?:end)?generation *-?%}")


class Checkpoint:
    """A local model's family, kind and chat template."""

    def __init__(
        self,
        folder: Path,
        name: str,
        chat: bool | None = None,
        family: str | None = None,
        adapter: Pinned | None = None,
    ) -> None:
        """Read a model's config and recognise its family. `chat` and `family` are what the user declared, if any."""
        self.folder = folder
        self.adapter = adapter
        self._name = name
        self._declared_chat = chat
        self.config = _read_json_object(folder / "config.json")
        self._tokenizer_files = [*tokenizer_files(folder), *folder.glob("tokenizer_config.json")]
        self.family, self.family_versions = family_of(cache(self._clue_text), family)

    @cached_property
    def adapter_config(self) -> dict[str, Any]:
        """Give the adapter's settings, which are empty if there is no adapter."""
        if not self.adapter:
            return {}
        return _read_json_object(self.adapter.file("adapter_config.json"))

    @cached_property
    def adapter_template(self) -> Any:
        """Give the chat template that the adapter was trained with, or None if none was saved with it."""
        if not self.adapter:
            return None
        return _saved_template(self.adapter.small_files(), ["tokenizer_config.json"])

    @cached_property
    def template(self) -> Any:
        """Give the chat template, if there is one: the adapter's, else the tokenizer's, else the processor's."""
        json_files = ["tokenizer_config.json", "chat_template.json", "processor_config.json"]
        return self.adapter_template or _saved_template(self.folder, json_files)

    @cached_property
    def kind(self) -> ModelKind:
        """Tell how the model is to be asked: as a translator, as T5 is, by its chat template, or as a base model."""
        family_kind = self.family.kind
        if family_kind == "translator":
            return family_kind
        if self.config.get("is_encoder_decoder") or self.config.get("model_type") in _T5_MODEL_TYPES:
            return "t5"
        if self._declared_chat and not self.template and family_kind != "chat":
            raise InputError("this model has no chat template. Leave out `chat`.")
        if self._declared_chat is not None:
            return "chat" if self._declared_chat else "base"
        if family_kind:
            return family_kind
        return "chat" if self.template else "base"

    @property
    def usual_context(self) -> int | None:
        """Give the context in tokens that the model was first trained with, if its family names that key.

        With a longer one, vLLM rescales the positions of every prompt, which changes short texts' replies too.
        """
        key = self.family.usual_context
        if not key:
            return None
        text_config = self.config.get("text_config") or self.config
        for section in (text_config, text_config.get("rope_parameters"), text_config.get("rope_scaling")):
            if section and section.get(key):
                length: int = section[key]
                return length
        return None

    def _clue_text(self, clue: Clue) -> str:
        """Give the text about this model, such as its name or its config, in which a family's pattern is sought."""
        if clue == "prompt":
            return _sample_prompt(self.template)
        if clue == "unthinking_prompt":
            return _sample_prompt(self.template, enable_thinking=False)
        if clue == "tokenizer":
            return "".join(_start_of_file(path) for path in self._tokenizer_files)
        texts = {
            "name": Path(self._name).name,
            "config": json.dumps(self.config),
            "template": str(self.template or ""),
            "files": "\n".join(path.name for path in self.folder.iterdir()),
        }
        return texts[clue]


def _saved_template(folder: Path, json_files: list[str]) -> Any:
    """Give the chat template in a folder: from its own file, or else from the first of the JSON files that has one."""
    template_file = folder / "chat_template.jinja"
    if template_file.is_file():
        return read_text(template_file, "utf-8")
    for name in json_files:
        if template := _read_json_object(folder / name).get("chat_template"):
            return template
    return None


def _sample_prompt(template: Any, **options: Any) -> str:
    """Give the prompt that a chat template makes of a user's "Hi", or "" if it fails. This needs no model library.

    Templates switch thinking in too many ways to tell from their source, so families look at what they produce.
    """
    jinja = ImmutableSandboxedEnvironment(trim_blocks=True, lstrip_blocks=True, extensions=[loopcontrols])
    source = _GENERATION_TAG.sub("", str(template or ""))
    variables = {
        "messages": [{"role": "user", "content": "Hi"}],
        "add_generation_prompt": True,
        "tools": None,
        "bos_token": "",
        "eos_token": "",
        "strftime_now": str,
        **options,
    }
    try:
        return jinja.from_string(source).render(variables)
    except Exception:  # a template is a program, and one that fails says why when it is used
        return ""


def _start_of_file(path: Path) -> str:
    """Give the beginning of a tokenizer's file as text, even if the file is binary."""
    with path.open("rb") as file:
        return file.read(_TOKENIZER_BYTES).decode(errors="replace")


def _read_json_object(path: Path) -> dict[str, Any]:
    """Read one of a model's JSON files. A file that does not exist counts as empty."""
    if not path.is_file():
        return {}
    try:
        return dict(json.loads(read_text(path, "utf-8")))
    except (ValueError, TypeError) as error:
        raise InputError(f"{path} is not a JSON object. Download or save the model again.") from error
