"""Tables for a two-column paper in ACL's style. They need booktabs and graphicx, and compile with pdflatex."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from anyascii import anyascii

from babelgap.report.tables import SIZE, Table

# These widths are in characters of footnote size. A table that is still too wide is shrunk.
_PAPER_COLUMN_WIDTH = 52
_PAGE_WIDTH = 118
_GAP_WIDTH = 2  # between two columns of a table
_LONG_CELL = 48  # a longer cell is wrapped

_MOST_LINES = 45  # of a table's body on one page
_MOST_EXTRA_LINES = 8  # that wrapping adds to a row
_MOST_CELL_CHARACTERS = 400
_MOST_CAPTION_CHARACTERS = 200  # of its title, and of its notes
_MOST_NAME_CHARACTERS = 80
_FLOATS_AT_ONCE = 10  # LaTeX stops if too many tables are waiting for a place

_CLUSTER = "Cluster"
_ESCAPES = {
    **{mark: f"\\{mark}" for mark in "&%$#_{}"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "|": r"\textbar{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    '"': "''",
    "–": "--",
    "−": "$-$",
    "↓": r"$\downarrow$",
    "±": r"$\pm$",
}
# The accents that pdflatex has in every font encoding. It knows the letters with them up to Latin Extended-A.
_ACCENTED = re.compile(r"[A-Za-z][\u0300-\u0303\u0306-\u0308\u030a-\u030c\u0327]|[ßøØæÆłŁ]")
_END_OF_LATIN_EXTENDED_A = "\u017f"
_NUMBER = re.compile(r"[-+–\d.,%]+")
# A number, and perhaps its interval, deviation or count.
_FIGURE = re.compile(r"(?P<number>[-+]?[\d.]+)(?P<percent>%?)(?P<detail> [\[±(].*)?")


class LatexFiles:
    """A file for each table. leaderboard.tex has the first ones, and those that only the site shows are set apart."""

    def __init__(self, tables: Sequence[Table]) -> None:
        self.files: dict[str, str] = {}
        self._paths: dict[str, str] = {}
        self._names: set[str] = set()
        floats = [each for table in tables for each in self._add(table, "tables")]
        for place in range(_FLOATS_AT_ONCE - 1, len(floats), _FLOATS_AT_ONCE):
            floats[place] += "\\clearpage\n"
        self.files["leaderboard.tex"] = "\n".join(floats)

    def path_of(self, table: Table) -> str:
        """Give the path of a table's file, which is added if there is none yet."""
        if repr(table) not in self._paths:
            self._add(table, "tables/more")
        return self._paths[repr(table)]

    def _add(self, table: Table, folder: str) -> list[str]:
        """Add a table's file, and give its floats. Each has a label of its own."""
        floats = []
        names = []
        for part in list(_parts(table)) or [""]:
            names.append(self._new_name(table.title))
            floats.append(part.replace(r"\label{}", rf"\label{{tab:{names[-1]}}}"))
        path = f"{folder}/{names[0]}.tex"
        self.files[path] = "\n".join(floats)
        self._paths[repr(table)] = path
        return floats

    def _new_name(self, title: str) -> str:
        """Make a name for a file and a label from a table's title. If it is taken, add a number from 2."""
        title_words = re.findall(r"[a-z0-9]+", anyascii(title).lower())
        stem = "-".join(title_words)[:_MOST_NAME_CHARACTERS]
        name = stem
        number = 1
        while name in self._names:
            number += 1
            name = f"{stem}-{number}"
        self._names.add(name)
        return name


def frame_for_page(texts: Iterable[str]) -> dict[str, Any]:
    """Give what the site needs to typeset a table that it makes itself: a float with blanks, and these texts escaped.

    A file for every two models and every metric would be thousands.
    """
    frame = _float(Table("TITLE", [], []), "TABULAR", is_wide=True, is_continued=False)
    return {"frame": frame.replace("\\label{}\n", ""), "escaped": {text: _escaped(text) for text in texts}}


def _parts(table: Table) -> Iterator[str]:
    """Cut a table into parts that each fit a page, by columns and then by rows, and give the LaTeX of each."""
    widths = [max(map(len, column)) for column in zip(table.header, *table.rows, strict=True)]
    rows_in_a_part = _rows_on_a_page(widths)
    repeated_columns = [0]
    if SIZE in table.header:  # each part is a table of its own in the paper, so it needs its n
        repeated_columns.append(table.header.index(SIZE))
    column_groups = table.fitting_columns(_PAGE_WIDTH, _GAP_WIDTH, repeated_columns)
    if _CLUSTER in table.header:  # a direction's board has only the columns that were chosen for one table
        column_groups = [list(range(len(table.header)))]
    is_continued = False
    for columns in column_groups:
        is_wide = sum(widths[column] + _GAP_WIDTH for column in columns) > _PAPER_COLUMN_WIDTH
        for start in range(0, len(table.rows), rows_in_a_part):
            rows = table.rows[start : start + rows_in_a_part]
            yield _float(table, _tabular(table, rows, columns), is_wide, is_continued)
            is_continued = True


def _rows_on_a_page(widths: Sequence[int]) -> int:
    """Give how many rows fit a page, from the columns' widths. A long cell wraps, so its row takes several lines."""
    widest = max(widths[1:], default=0)
    lines_in_a_row = 1 + min(_MOST_EXTRA_LINES, widest // _LONG_CELL)
    return max(1, _MOST_LINES // lines_in_a_row)


def _float(table: Table, tabular: str, is_wide: bool, is_continued: bool) -> str:
    """Wrap a part of a table in a float with a caption and an empty label. A wide one spans both of the columns."""
    environment = "table*" if is_wide else "table"
    lines = [
        *(f"% {_escaped(note)}" for note in table.notes),
        rf"\begin{{{environment}}}[tp]",
        r"\centering\footnotesize\setlength{\tabcolsep}{4pt}",
        r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
        tabular + "}",
        rf"\caption{{{_escaped(_caption(table, is_continued))}}}",
        r"\label{}",
        rf"\end{{{environment}}}",
    ]
    return "\n".join(lines) + "\n"


def _tabular(table: Table, rows: Sequence[list[str]], columns: Sequence[int]) -> str:
    """Typeset some rows and columns of a table under their headings, with a rule wherever a new cluster begins."""
    alignments = "".join("r" if _has_only_numbers(table, column) else "l" for column in columns)
    headings = [_escaped(table.header[column]) for column in columns]
    lines = [rf"\begin{{tabular}}{{{alignments}}}", r"\toprule", _line(headings), r"\midrule"]
    for place, row in enumerate(rows):
        if place > 0 and _cluster_of(table, row) != _cluster_of(table, rows[place - 1]):
            lines.append(rf"\cmidrule{{1-{len(columns)}}}")
        lines.append(_line([_cell(row[column], table, column) for column in columns]))
    lines += [r"\bottomrule", r"\end{tabular}"]
    return "\n".join(lines)


def _has_only_numbers(table: Table, column: int) -> bool:
    """Tell whether a column has bare numbers, whose digits line up on the right. The first has names."""
    return column > 0 and all(_NUMBER.fullmatch(row[column]) for row in table.rows)


def _cluster_of(table: Table, row: Sequence[str]) -> str | None:
    return row[table.header.index(_CLUSTER)] if _CLUSTER in table.header else None


def _caption(table: Table, is_continued: bool) -> str:
    """Give the title, what the bold type, brackets and rules mean, and the notes if they are short."""
    title = table.title[:_MOST_CAPTION_CHARACTERS]
    if is_continued:
        return f"{title}, continued."
    sentences = [f"{title}."]
    if table.higher:
        sentences.append("The best is in bold.")
    if any(" [" in cell for row in table.rows for cell in row[1:]):
        sentences.append("Brackets hold 95% intervals.")
    if _CLUSTER in table.header:
        ranking_column = next(iter(table.higher))
        sentences.append(f"A rule parts two clusters: all above it are significantly better by {ranking_column}.")
    if len(" ".join(table.notes)) <= _MOST_CAPTION_CHARACTERS:
        sentences += table.notes
    return " ".join(sentences)


def _line(cells: Sequence[str]) -> str:
    """Join typeset cells into one row of a tabular."""
    # The braces keep a row that opens with [ or * from being read as part of the line break before it.
    return " & ".join(f"{{{cell}}}" for cell in cells) + r" \\"


def _cell(text: str, table: Table, column: int) -> str:
    """Typeset a cell. A long text is wrapped, the best figure of its column is bold, and an interval is small."""
    if len(text) > _LONG_CELL:
        return _wrapped(text)
    figure = _FIGURE.fullmatch(text)
    if column == 0 or not figure:  # the first column has names, even if one looks like a number
        return _escaped(text)
    cell = _escaped(_with_minus_signs(figure["number"] + figure["percent"]))
    if _is_best(figure["number"], table, column):
        cell = rf"\textbf{{{cell}}}"
    if figure["detail"]:
        detail = _escaped(_with_minus_signs(figure["detail"]))
        cell += rf" {{\scriptsize {detail}}}"
    return cell


def _wrapped(text: str) -> str:
    """Typeset a long text as a paragraph. A name may break after a slash or a dash, and a word only if it must."""
    fitting = re.sub(r"([^\s/_-]{20})(?=[^\s/_-]{10})", r"\1 ", text[:_MOST_CELL_CHARACTERS])
    breakable = re.sub(r"([/_]|(?<!-)-(?!-))", r"\1\\allowbreak{}", _escaped(fitting))
    return rf"\parbox[t]{{6.5cm}}{{\raggedright {breakable}\strut}}"


def _with_minus_signs(text: str) -> str:
    """Turn each hyphen before a digit into a true minus sign."""
    return re.sub(r"-(?=\d)", "−", text)


def _is_best(number: str, table: Table, column: int) -> bool:
    """Tell whether a number is the best of its column. None is, if the column has no better end or all are equal."""
    higher_is_better = table.higher.get(table.header[column])
    if higher_is_better is None:
        return False
    figures = [_FIGURE.fullmatch(row[column]) for row in table.rows]
    values = {float(figure["number"]) for figure in figures if figure}
    best = max(values) if higher_is_better else min(values)
    return float(number) == best and len(values) > 1


def _escaped(text: str) -> str:
    """Give a text as one line of LaTeX that prints it, without the characters that cannot be printed."""
    line = " ".join(text.split())
    return "".join(_escaped_character(character) for character in line if character.isprintable())


def _escaped_character(character: str) -> str:
    """Give the LaTeX for a character. Other scripts are written in Latin letters, since pdflatex would stop at them."""
    if character < _END_OF_LATIN_EXTENDED_A and _ACCENTED.fullmatch(unicodedata.normalize("NFD", character)):
        return character
    if character in _ESCAPES:
        return _ESCAPES[character]
    return "".join(_ESCAPES.get(letter, letter) for letter in anyascii(character))
