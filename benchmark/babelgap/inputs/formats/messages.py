"""An application's messages in one locale, under nested keys: as JSON, as ARB, or as Rails has them in YAML."""

import json
import re
from collections import deque
from collections.abc import Collection, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from babelgap.errors import InputError
from babelgap.files.lines import read_text
from babelgap.inputs.formats.units import Unit, check_locale, line_finder, locale_named, message_unit
from babelgap.languages import Pair
from babelgap.text.language.plurals import PLURAL_FORMS
from babelgap.text.markup.pieces import has_choice

_NOTE_KEYS = frozenset({"description", "placeholders"})
_JSON_STRING = re.compile(r'("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?')
_I18NEXT_FORM = re.compile(rf"(?P<stem>.*_)(?<!_ordinal_)(?P<form>{'|'.join(PLURAL_FORMS)})", re.DOTALL)
_YAML_TEXT = "tag:yaml.org,2002:str"
_YAML_NOTHING = "tag:yaml.org,2002:null"


def json_units(document: Any, text: str, is_arb: bool) -> Iterator[Unit]:
    """Give a unit for each string in a JSON document, at any depth. Its id is the keys that lead to it: `menu.save`.

    The file is taken for ICU if it is ARB, is in FormatJS's form, or has an ICU choice anywhere.
    """
    syntax = "icu" if is_arb or '"defaultMessage"' in text or has_choice(text) else ""
    line_of = line_finder(text)
    starts_by_text: dict[str, deque[int]] = {}
    for string in _JSON_STRING.finditer(text):
        if not string[2]:  # which would make it a key
            starts_by_text.setdefault(json.loads(string[1]), deque()).append(string.start())
    place = 0
    for id, message, form in _json_messages(document, "", ""):
        starts = starts_by_text.get(message, deque())
        while starts and starts[0] <= place:
            starts.popleft()
        place = starts[0] if starts else place
        yield message_unit(id, message, "json", syntax, line_of(place), form)


def _json_messages(value: Any, id: str, form: str) -> Iterator[tuple[str, str, str]]:
    """Give the id, the text and any plural form of each message at or under a value. A null is an empty message."""
    if isinstance(value, str) or value is None:
        yield id, value or "", form
        return
    message_key = _key_of_annotated_message(value)
    if id and message_key:
        yield from _json_messages(value[message_key], id, form)
        return
    children = _children(value)
    for name, child in children.items():
        if not name.startswith("@"):  # ARB's notes
            yield from _json_messages(child, f"{id}.{name}" if id else name, _plural_form(name, children))


def _plural_form(name: str, names: Collection[str]) -> str:
    """Give the plural form that a key stands for among its neighbours: `one` itself, or i18next's `night_one`.

    A key such as `gender_other` is no plural unless another form stands beside it. Joining finds those that are.
    """
    if name in PLURAL_FORMS:
        return name if 1 < len(names) <= len(PLURAL_FORMS) and all(each in PLURAL_FORMS for each in names) else ""
    key = _I18NEXT_FORM.fullmatch(name)
    if not key:
        return ""
    forms = [form for form in PLURAL_FORMS if key["stem"] + form in names]
    is_counting = "other" not in forms and "few" not in forms  # as in `step_one` and `step_two`
    return key["form"] if len(forms) > 1 and not is_counting else ""


def _key_of_annotated_message(value: Any) -> str | None:
    """Give the key of the text, if a value is one message with only notes for its translator beside it.

    Browser extensions write it as `message`, and FormatJS as `defaultMessage`.
    """
    if not isinstance(value, dict):
        return None
    other_keys: set[str] = value.keys() - _NOTE_KEYS
    if other_keys in ({"message"}, {"defaultMessage"}):
        return other_keys.pop()
    return None


def _children(value: Any) -> dict[str, Any]:
    """Give an object's values by their keys, or an array's by their places. A number or a boolean has none."""
    if isinstance(value, dict):
        return value
    if isinstance(value, list):
        return {str(place): child for place, child in enumerate(value)}
    return {}


def yaml_units(path: Path, pair: Pair | None) -> list[Unit]:
    """Give a unit for each text of a YAML file. Rails puts all of them under the locale, which is no part of an id."""
    from ruamel.yaml import YAML
    from ruamel.yaml.error import YAMLError

    text = read_text(path)
    try:
        root = YAML(typ="safe", pure=True).compose(text)
    except YAMLError as error:
        raise InputError(f"{path} is not valid YAML ({' '.join(str(error).split())[:200]}). Mend it.") from error
    top = _yaml_children(root)
    is_rails = len(top) == 1 and _is_locale_key(next(iter(top)), path)
    if is_rails:
        ((locale, root),) = top.items()
        check_locale(path, locale, pair)
    # Aliases can make a small file stand for endlessly many values.
    nodes = list(islice(_yaml_nodes(root, "", ""), len(text) + 1))
    if text and len(nodes) > len(text):
        raise InputError(f"{path} has aliases that repeat its values too often. Write them out.")
    syntax = "plain" if is_rails else ""
    return [
        message_unit(id, node.value if node.tag == _YAML_TEXT else "", "yaml", syntax, node.start_mark.line + 1, form)
        for id, node, form in nodes
        if id and node.tag in (_YAML_TEXT, _YAML_NOTHING) and not _is_symbol(node)
    ]


def _is_locale_key(key: str, path: Path) -> bool:
    """Tell a locale from a key such as `app`, which is the code of some language too."""
    is_short_or_regional = len(key) == len("de") or "-" in key or "_" in key
    return locale_named(key) is not None and (is_short_or_regional or key in re.split(r"[./]", str(path)))


def _is_symbol(node: Any) -> bool:
    """Tell whether a value is one of Ruby's symbols, such as :year, which points to another key."""
    return not node.style and node.value.startswith(":")


def _yaml_nodes(node: Any, id: str, form: str) -> Iterator[tuple[str, Any, str]]:
    yield id, node, form
    children = _yaml_children(node)
    for name, child in children.items():
        yield from _yaml_nodes(child, f"{id}.{name}" if id else name, _plural_form(name, children))


def _yaml_children(node: Any) -> dict[str, Any]:
    """Give a mapping's nodes by their keys, with those that it merges, or a sequence's by their places."""
    if node is None or node.id == "scalar":
        return {}
    if node.id == "sequence":
        return {str(place): child for place, child in enumerate(node.value)}
    children = {str(key.value): child for key, child in node.value}
    merged = children.pop("<<", None)
    for each in merged.value if merged is not None and merged.id == "sequence" else [merged]:
        children = _yaml_children(each) | children
    return children
