"""The corpora that babelgap knows by name."""

from collections.abc import Callable
from dataclasses import dataclass

from babelgap.corpora import fairness, gender, parallel
from babelgap.corpora.eurlex import eurlex
from babelgap.corpora.repository import Repository
from babelgap.corpora.sampling import Rows
from babelgap.languages import Pair


@dataclass(frozen=True)
class Published:
    """Where a published corpus is, and how it is read."""

    repository: str
    domain: str
    splits: tuple[str, ...]  # the first is the default
    load: Callable[[Repository, Pair, str], Rows]  # gives the rows of one direction and one split
    sample: str = "first"  # which segments a limit takes by default: the first, or random ones
    commit: str | None = None  # only a repository on GitHub has one. The others are on the hub


_GENEVAL = "amazon-science/machine-translation-gender-eval"
_GENEVAL_COMMIT = "c77132ccd248d0b09ac185aebebc94f1051dbc9e"

PUBLISHED = {
    "wmt18": Published(
        repository="wmt/wmt18",
        domain="general",
        splits=("validation", "test"),
        load=parallel.wmt,
    ),
    "wmt19": Published(
        repository="wmt/wmt19",
        domain="general",
        splits=("validation",),
        load=parallel.wmt,
    ),
    "banglanmt": Published(
        repository="csebuetnlp/BanglaNMT",
        domain="general",
        splits=("validation", "test"),
        load=parallel.banglanmt,
    ),
    "multieurlex": Published(
        repository="coastalcph/multi_eurlex",
        domain="law",
        splits=("test", "dev"),
        load=eurlex,
        sample="random",
    ),
    "elrc-medical": Published(
        repository="qanastek/ELRC-Medical-V2",
        domain="medical",
        splits=("all",),
        load=parallel.elrc,
        sample="random",
    ),
    "literature": Published(
        repository="Nothingger/kaz-rus-eng-literature-parallel-corpus",
        domain="literature",
        splits=("train",),
        load=parallel.literature,
        sample="random",
    ),
    "wmt24pp": Published(
        repository="google/wmt24pp",
        domain="general",
        splits=("test",),
        load=parallel.wmt24pp,
    ),
    "flores": Published(
        repository="openlanguagedata/flores_plus",
        domain="general",
        splits=("devtest", "dev"),
        load=parallel.flores,
    ),
    "mt-geneval": Published(
        repository=_GENEVAL,
        domain="general",
        splits=("test", "dev"),
        load=gender.geneval_counterfactual,
        sample="random",
        commit=_GENEVAL_COMMIT,
    ),
    "mt-geneval-context": Published(
        repository=_GENEVAL,
        domain="general",
        splits=("dev", "test"),
        load=gender.geneval_contextual,
        sample="random",
        commit=_GENEVAL_COMMIT,
    ),
    "mittens": Published(
        repository="google-research-datasets/mittens",
        domain="general",
        splits=("all",),
        load=gender.mittens,
        sample="random",
        commit="1635a8076672d022695213942bda98ce046892a4",
    ),
    "winomt": Published(
        repository="gabrielStanovsky/mt_gender",
        domain="general",
        splits=("all",),
        load=gender.winomt,
        sample="random",
        commit="586292861cf2efdda2dec03c69c3408995a8b293",
    ),
    "gate-xe": Published(
        repository="MicrosoftTranslator/GATE-XE",
        domain="general",
        splits=("all",),
        load=gender.gate,
        sample="random",
        commit="58edc6a19cd572b88929dcf9324ca1dbbc586812",
    ),
    "holistic-bias": Published(
        repository="facebookresearch/ResponsibleNLP",
        domain="general",
        splits=("all",),
        load=fairness.holistic_bias,
        sample="random",
        commit="0ec714eb084217f44cd9ac466d9e988c795302f9",
    ),
    "xc-translate": Published(
        repository="apple/ml-kg-mt",
        domain="general",
        splits=("validation", "test"),
        load=fairness.xc_translate,
        sample="random",
        commit="c6261b28891b89a720f11fae1bb7d2339f5014f8",
    ),
    "rocs-mt": Published(
        repository="rbawden/RoCS-MT",
        domain="social",
        splits=("all",),
        load=fairness.rocs_mt,
        sample="random",
        commit="634527889d0bea4ecd0f61a8adb99ffba27a0c34",
    ),
}
