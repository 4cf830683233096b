"""Plain tables, which the terminal and each file format then write in their own way."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

MISSING = "–"
SIZE = "n"
_FEW_COLUMNS = 4  # these are only too wide with sentences in them, which wrap
_WIDEST_CELL = 60  # characters. A longer one wraps


@dataclass(frozen=True)
class Table:
    title: str
    header: list[str]
    rows: list[list[str]]
    notes: list[str] = field(default_factory=list)
    # The columns that have a best, and whether it is the highest. The first is the one that ranks.
    higher: dict[str, bool] = field(default_factory=dict)

    def fitting_columns(self, width: int, gap: int = 3, repeated: Sequence[int] = (0,)) -> list[list[int]]:
        """Split the columns into parts that each fit the width, so that no number is cut. Some are in every part."""
        widths = [
            min(_WIDEST_CELL, max(map(len, column))) + gap for column in zip(self.header, *self.rows, strict=True)
        ]
        parts = [[0]]
        for column in range(1, len(widths)):
            too_wide = sum(widths[each] for each in (*parts[-1], column)) - gap > width
            if too_wide and len(parts[-1]) > 1 and len(widths) > _FEW_COLUMNS:
                parts.append([each for each in repeated if each < column])
            parts[-1].append(column)
        return parts


def with_size(text: str, size: int) -> str:
    return f"{text} (n={size})"


@dataclass(frozen=True)
class Column:
    """A column of figures, with the number of segments behind each. A missing figure has no number."""

    heading: str
    texts: Sequence[str]
    sizes: Sequence[int | None]

    def is_on(self, sizes: Sequence[int]) -> bool:
        """Tell whether each figure is on as many segments as its row says."""
        return all(own in (None, size) for own, size in zip(self.sizes, sizes, strict=True))

    def with_sizes(self) -> "Column":
        """Give the column with its n in its heading, or beside each figure if they differ."""
        known = {size for size in self.sizes if size is not None}
        if len(known) == 1:
            return replace(self, heading=with_size(self.heading, known.pop()))
        texts = [
            text if size is None else with_size(text, size) for text, size in zip(self.texts, self.sizes, strict=True)
        ]
        return replace(self, texts=texts)


def sized_table(
    title: str, corner: str, names: Sequence[str], sizes: Sequence[int], columns: Sequence[Column]
) -> Table:
    """Make a table with a column for n. A figure that is on other segments than that has its own n."""
    columns = [column if column.is_on(sizes) else column.with_sizes() for column in columns]
    rows = zip(names, map(str, sizes), *(column.texts for column in columns), strict=True)
    return Table(title, [corner, SIZE, *(column.heading for column in columns)], list(map(list, rows)))
