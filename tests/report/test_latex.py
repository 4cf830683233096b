import re
import shutil
from pathlib import Path

import pytest

from babelgap.report.latex import LatexFiles
from babelgap.report.tables import Table
from tests.report.paper import compile_paper

pytestmark = [pytest.mark.lengthy, pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")]


@pytest.mark.parametrize("board", ["tangles", "wmt24"])
def test_every_table_of_the_committed_boards_fits_an_acl_page(board, tmp_path):
    folder = Path(__file__).parents[2] / "leaderboards" / board
    everything, tables = (folder / "leaderboard.tex").read_text(), [p.read_text() for p in folder.glob("tables/*.tex")]
    assert len(tables) == everything.count(r"\caption") - everything.count(", continued.}") > 0
    assert all(table in everything.replace("\\clearpage\n", "") for table in tables)
    assert max(map(len, re.findall(r"\\caption.*", everything))) < 450
    compile_paper(everything, tmp_path)


def test_a_new_site_compiles_whatever_its_names(run, tmp_path):
    compile_paper((run / "site" / "leaderboard.tex").read_text(), tmp_path)


def test_the_best_and_the_clusters_are_marked_and_any_script_compiles(tmp_path):
    rows = [["模型 Łódź ą «x»", "1", "-3.5 [-4.0, -3.0]", "W" * 300], ["[b]", "2", "2.0 [1.0, 3.0]", ""]]
    files = LatexFiles([Table("F − M", ["Model", "Cluster", "TER ↓", "Why"], rows * 20, higher={"TER ↓": False})]).files
    assert r"\textbf{$-$3.5} {\scriptsize [$-$4.0, $-$3.0]}" in files["tables/f-m.tex"]
    assert r"\cmidrule" in files["tables/f-m.tex"] and r"\textbf{2.0}" not in files["leaderboard.tex"]
    assert "significantly better by TER" in files["tables/f-m.tex"]
    compile_paper(files["leaderboard.tex"], tmp_path)
