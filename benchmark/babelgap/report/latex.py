"""Tables for a two-column paper in ACL's style. They need booktabs and graphicx, and compile with pdflatex."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from anyascii import anyascii

from babelgap.report.tables import SIZE, Table

# In characters of footnote size. A table that is still too wide is shrunk.
_COLUMN, _PAGE, _GAP = 52, 118, 2
_MOST_ROWS, _MOST_CAPTION, _LONG_CELL = 45, 200, 48
_FLOATS_AT_ONCE = 10
_ESCAPES = {mark: f"\\{mark}" for mark in "&%$#_{}"}
_ESCAPES |= {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "|": r"\textbar{}"}
_ESCAPES |= {"<": r"\textless{}", ">": r"\textgreater{}", '"': "''", "–": "--", "−": "$-$"}
_ESCAPES |= {"↓": r"$\downarrow$", "±": r"$\pm$"}
# The accents that pdflatex has in every font encoding.
_ACCENTED = re.compile(r"[A-Za-z][\u0300-\u0303\u0306-\u0308\u030a-\u030c\u0327]|[ßøØæÆłŁ]")
_FIGURE = re.compile(r"([-+]?[\d.]+)(%?)( [\[±(].*)?")


def latex_files(tables: Sequence[Table]) -> dict[str, str]:
    """A file for each table or part of one, and leaderboard.tex with them all."""
    files: dict[str, str] = {}
    for table in tables:
        stem = "-".join(re.findall(r"[a-z0-9]+", anyascii(table.title).lower()))[:80]
        for text in _parts(table):
            names = (stem + f"-{number}" * (number > 1) for number in range(1, len(files) + 2))
            name = next(name for name in names if f"tables/{name}.tex" not in files)
            files[f"tables/{name}.tex"] = text.replace(r"\label{}", rf"\label{{tab:{name}}}")
    pages = (text + "\\clearpage\n" * (n % _FLOATS_AT_ONCE == 0) for n, text in enumerate(files.values(), 1))
    return files | {"leaderboard.tex": "\n".join(pages)}


def _parts(table: Table) -> Iterator[str]:
    cells = [[_cell(text, table, column) for column, text in enumerate(row)] for row in table.rows]
    clusters = [row[table.header.index("Cluster")] if "Cluster" in table.header else "" for row in table.rows]
    lengths = [max(map(len, column)) for column in zip(table.header, *table.rows, strict=True)]
    # A long cell wraps, so its row takes several lines.
    size = max(1, _MOST_ROWS // (1 + min(8, max(lengths[1:], default=0) // _LONG_CELL)))
    # Each part is a table of its own in the paper, so it needs its n.
    repeated = [0, table.header.index(SIZE)] if SIZE in table.header else [0]
    for place, columns in enumerate(table.fitting_columns(_PAGE, _GAP, repeated)):
        float_kind = "table" + "*" * (sum(lengths[column] + _GAP for column in columns) > _COLUMN)
        for start in range(0, len(cells), size):
            lines = [_line([_text(table.header[column]) for column in columns]), r"\midrule"]
            for row in range(start, min(len(cells), start + size)):
                lines += [r"\cmidrule{1-" + f"{len(columns)}}}"] * (row > start and clusters[row] != clusters[row - 1])
                lines.append(_line([cells[row][column] for column in columns]))
            yield "\n".join([
                *(f"% {_text(note)}" for note in table.notes),
                rf"\begin{{{float_kind}}}[tp]",
                r"\centering\footnotesize\setlength{\tabcolsep}{4pt}",
                r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
                rf"\begin{{tabular}}{{{'l' * len(columns)}}}",
                *(r"\toprule", *lines, r"\bottomrule", r"\end{tabular}}"),
                rf"\caption{{{_caption(table, continued=bool(place or start))}}}",
                r"\label{}",
                rf"\end{{{float_kind}}}" + "\n",
            ])  # fmt: skip


def _caption(table: Table, continued: bool) -> str:
    marks = ["The best is in bold."] * bool(table.higher)
    marks += [r"Brackets hold 95% intervals."] * any(" [" in cell for row in table.rows for cell in row[1:])
    if "Cluster" in table.header:
        marks += [f"A rule parts two clusters: all above it are significantly better by {next(iter(table.higher))}."]
    notes = table.notes if len(" ".join(table.notes)) <= _MOST_CAPTION else []
    title = table.title[:_MOST_CAPTION]
    return _text(f"{title}, continued." if continued else " ".join([f"{title}.", *marks, *notes]))


def _line(cells: Sequence[str]) -> str:
    # The braces keep a row that opens with [ or * from being read as part of the line break before it.
    return " & ".join(f"{{{cell}}}" for cell in cells) + r" \\"


def _cell(text: str, table: Table, column: int) -> str:
    if len(text) > _LONG_CELL:  # it is wrapped, so no word of it may be wider than the column
        broken = _text(re.sub(r"(\S{20})(?=\S)", r"\1 ", text[:400]))
        return rf"\parbox[t]{{6.5cm}}{{\raggedright {broken}\strut}}"
    if not (column and (figure := _FIGURE.fullmatch(text))):
        return _text(text)
    number, rest = (_text(re.sub(r"-(?=\d)", "−", part)) for part in (figure[1] + figure[2], figure[3] or ""))
    if (higher := table.higher.get(table.header[column])) is not None:
        values = [float(found[1]) for row in table.rows if (found := _FIGURE.fullmatch(row[column]))]
        if float(figure[1]) == (max if higher else min)(values) and len(set(values)) > 1:
            number = rf"\textbf{{{number}}}"
    return number + (rf" {{\scriptsize {rest}}}" if rest else "")


def _text(text: str) -> str:
    """Other scripts are written in Latin letters, since pdflatex would stop at them."""

    def letter(character: str) -> str:
        if character < "\u017f" and _ACCENTED.fullmatch(unicodedata.normalize("NFD", character)):
            return character
        return _ESCAPES.get(character) or "".join(_ESCAPES.get(each, each) for each in anyascii(character))

    return "".join(map(letter, filter(str.isprintable, " ".join(text.split()))))
