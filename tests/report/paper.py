"""Compiling tables in a paper."""

import re
import subprocess

# The page of ACL's style: A4, margins of 2.5 cm, and two columns 0.6 cm apart, in Times.
PAPER = r"""\documentclass[11pt,twocolumn]{article}
\usepackage[a4paper,margin=2.5cm,columnsep=0.6cm]{geometry}
\usepackage{times,booktabs,graphicx}
\begin{document}
Results. \input{leaderboard}
\end{document}
"""


def compile_paper(tables, folder):
    (folder / "leaderboard.tex").write_text(tables)
    (folder / "paper.tex").write_text(PAPER)
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "paper.tex"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout[-1500:]
    assert (
        re.findall(r"Overfull.*|Float too large.*|Missing character.*", (folder / "paper.log").read_text("latin-1"))
        == []
    )
