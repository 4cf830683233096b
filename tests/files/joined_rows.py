"""The one kind of row that a standard CSV writer can save and the reader may refuse."""


def may_be_taken_for_several_rows(row, separator):
    """Tell whether a row has several lines, each with enough separators to be a whole row."""
    lines = separator.join(row).split("\n")
    return len(lines) > 1 and all(line.count(separator) >= len(row) - 1 for line in lines)
