"""BLEU on the pieces of FLORES-200's tokenizer, as in the tables of NLLB and FLORES."""

from pathlib import Path
from typing import Any

from sacrebleu.utils import SACREBLEU_DIR

from babelgap.errors import InputError, describe
from babelgap.files.fingerprints import file_fingerprint
from babelgap.languages import Pair
from babelgap.scorers.base import Shared
from babelgap.scorers.surface.bleu import Bleu
from babelgap.stats.scales import Scale

_PIECES = Path(SACREBLEU_DIR) / "models" / "flores200sacrebleuspm"


class SpBleu(Bleu):
    scale = Scale("spbleu", "spBLEU", "bleu", decimals=2)

    def __init__(self, options: Any, pair: Pair, shared: Shared) -> None:
        """Set BLEU up with FLORES-200's tokenizer, which sacrebleu downloads, and sign it with that file."""
        try:
            super().__init__(options.changed(tokenize="flores200"), pair, shared)
        except (SystemExit, Exception) as error:  # sacrebleu exits on some failures of a download
            raise InputError(
                f"sacrebleu could not get FLORES-200's tokenizer ({describe(error)}). Check the network, or copy "
                f"{_PIECES} from a machine on which `sacrebleu --tokenize flores200` has run."
            ) from error
        self.signature = f"{self.signature}|pieces:{file_fingerprint(_PIECES)[:8]}"
