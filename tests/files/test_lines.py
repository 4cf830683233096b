import gzip

import pytest

from babelgap import InputError
from babelgap.files import lines
from babelgap.files.lines import read_aligned, read_lines, reading_as


def test_only_line_feeds_end_a_segment(write):
    assert read_lines(write("a", "one\u2028two\nthree\rfour\n")) == ["one\u2028two", "three\rfour"]


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_line_ends_and_byte_order_marks_make_no_difference(write, ending, encoding):
    assert read_lines(write("a", f"Grüße{ending}{ending}নারী{ending}".encode(encoding))) == ["Grüße", "", "নারী"]


def test_an_old_code_page_needs_its_name(write):
    path = write("a", "ok\nGrüße".encode("cp1252"))
    with pytest.raises(InputError, match=r"line 2.*--encoding"):
        read_lines(path)
    with reading_as("windows-1252"):
        assert read_lines(path) == ["ok", "Grüße"]


def test_gzip_is_read_up_to_the_limit(write, monkeypatch):
    path = write("a.gz", gzip.compress(b"x" * 500))
    assert read_lines(path) == ["x" * 500]
    monkeypatch.setattr(lines, "MAX_FILE_BYTES", 100)
    with pytest.raises(InputError, match="over 100 bytes"):
        read_lines(path)


def test_a_blank_line_is_a_segment_and_blank_lines_at_the_end_are_not(write):
    rows = read_aligned([write("ref", "a\n\nb\n\n\n"), write("hyp", "x\n\n\n")])
    assert rows == {1: ("a", "x"), 2: ("", ""), 3: ("b", "")}
