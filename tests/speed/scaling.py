"""The whole `score` command: against its metrics alone, and at ten times the size."""

import sys
import tempfile
from pathlib import Path

from tests.public_data import lines, wmt
from tests.speed.timing import BABELGAP, command, report, timed

METRICS = "bleu,chrf,ter,wer,cer,rouge"
METRICS_ALONE = f"""
import sys
from pathlib import Path
from babelgap.inputs.files import InputFiles, systems_of_files
from babelgap.languages import parse_pair
from tests.metrics.measured import measurer
reference, *files = map(Path, sys.argv[1:])
read = systems_of_files(InputFiles(files, [reference]), parse_pair("de-en"))
systems = [list(zip(each.segments, each.texts)) for each in read]
measurer("{METRICS}")(systems)
"""


def score(reference, source, *systems):
    return command(
        *BABELGAP, "score", *systems, "--ref", reference, "--src", source, "--pair", "de-en", "--metrics", METRICS
    )


def main():
    report("seconds for --help", min(command(*BABELGAP, "--help")[0] for _ in range(3)), at_most=0.5)
    files = [*wmt(23, "references", "de-en"), *wmt(23, "sources", "de-en"), *wmt(23, "system-outputs", "de-en")]
    whole = min(score(*files)[0] for _ in range(3))
    alone = min(command(sys.executable, "-c", METRICS_ALONE, files[0], *files[2:])[0] for _ in range(3))
    report(
        "command over a process that only computes the metrics",
        whole / alone,
        f"({whole:.2f} s, {alone:.2f} s)",
        at_most=2,
    )
    with tempfile.TemporaryDirectory() as folder:
        larger = [Path(folder) / path.name for path in files]
        for path, copy in zip(files, larger, strict=True):
            # Each copy differs, or it would be scored only once.
            copy.write_text("".join(f"{line} {number}\n" for number in range(10) for line in lines(path)))
        seconds, memory = score(*larger)
    report("time at ten times the size, over time at WMT23's", seconds / whole, f"({seconds:.1f} s)", at_most=11)
    report("GB at ten times the size", memory, at_most=2)

    from tests.speed.surface import ours, wmt23

    warm = min(timed(ours, wmt23())[0] for _ in range(3))
    report("command over the metrics in a process that has everything loaded", whole / warm, f"({warm:.2f} s)")
