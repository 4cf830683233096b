"""Fluent's .ftl files. Each text is written out in ICU's syntax, so that one check serves both."""

from collections.abc import Iterator
from pathlib import Path

from fluent.syntax import ast, parse

from babelgap.errors import InputError
from babelgap.files.lines import read_text
from babelgap.inputs.formats.units import Unit, line_finder, message_unit
from babelgap.languages import Pair
from babelgap.text.language.plurals import PLURAL_FORMS


def fluent_units(path: Path, pair: Pair | None) -> Iterator[Unit]:
    """Give a unit for the value of each message and term, and for each attribute of a message."""
    text = read_text(path)
    line_of = line_finder(text)
    for entry in parse(text).body:
        line = line_of(entry.span.start if entry.span else 0)
        if isinstance(entry, ast.Junk):
            raise InputError(
                f"{path}, line {line}: this is not valid Fluent ({entry.annotations[0].message}). Mend it."
            )
        if isinstance(entry, ast.Term):
            # A term's attributes are a language's own notes on its grammar.
            patterns = {f"-{entry.id.name}": entry.value}
        elif isinstance(entry, ast.Message):
            patterns = {entry.id.name: entry.value} if entry.value else {}
            patterns |= {f"{entry.id.name}.{each.id.name}": each.value for each in entry.attributes}
        else:
            continue
        for id, pattern in patterns.items():
            pattern_line = line_of(pattern.span.start) if pattern.span else line
            yield message_unit(id, _text_of(pattern), "fluent", "fluent", pattern_line)


def _text_of(node: ast.SyntaxNode) -> str:
    """Write a pattern, or any part of one, as ICU would."""
    if isinstance(node, ast.Pattern):
        return "".join(map(_text_of, node.elements))
    if isinstance(node, ast.TextElement | ast.NumberLiteral):
        return node.value
    if isinstance(node, ast.Placeable):
        return _text_of(node.expression)
    if isinstance(node, ast.StringLiteral):
        return str(node.parse()["value"])
    if isinstance(node, ast.SelectExpression):
        return _choice(node)
    return "{" + _name_of(node) + "}"


def _name_of(node: ast.SyntaxNode) -> str:
    """Name the variable, the message or the term that an expression shows. A function shows its first argument."""
    if isinstance(node, ast.FunctionReference):
        return _name_of(node.arguments.positional[0]) if node.arguments.positional else node.id.name
    if isinstance(node, ast.TermReference):
        return f"-{node.id.name}"
    if isinstance(node, ast.VariableReference | ast.MessageReference):
        return node.id.name
    return "value"


def _choice(select: ast.SelectExpression) -> str:
    """Write a select as an ICU plural or select. Its default variant also stands for `other`, which ICU needs."""
    branches = {}
    for variant in select.variants:
        selector = variant.key.name if isinstance(variant.key, ast.Identifier) else f"={variant.key.value}"
        branches[selector] = _text_of(variant.value)
    default = next(variant for variant in select.variants if variant.default)
    branches.setdefault("other", _text_of(default.value))
    is_plural = all(selector in PLURAL_FORMS or selector[1:].isdigit() for selector in branches)
    is_ordinal = isinstance(select.selector, ast.FunctionReference) and any(
        argument.value.value == "ordinal" for argument in select.selector.arguments.named
    )
    kind = "select"
    if is_plural:
        kind = "selectordinal" if is_ordinal else "plural"
    written = " ".join(f"{selector} {{{text}}}" for selector, text in branches.items())
    return f"{{{_name_of(select.selector)}, {kind}, {written}}}"
