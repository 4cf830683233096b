"""How `--help` is laid out: the commands by the user's job, the usual options first, and an example under each."""

from typing import Any

_COMMANDS_BY_JOB = {
    "Check translations that you have": ("score", "compare", "errors", "bias"),
    "Test models": ("run", "status", "leaderboard", "slices", "export"),
    "Test an assistant in every locale": ("parity",),
    "Hold metrics against people": ("agreement", "ratings", "fit"),
    "Set up this machine": ("doctor", "download", "cache", "comet"),
}
JOB_OF = {command: job for job, commands in _COMMANDS_BY_JOB.items() for command in commands}

_OPTIONS_BY_PANEL = {
    "Reading files": ("docs", "align", "encoding", "clean", "source_locale", "corpus"),
    "Known findings": ("known", "accept", "accept_from", "fail_on", "sarif"),
    "Your own scores": ("scorers", "scores", "lower_is_better"),
    "Seldom needed": (
        *("settings", "libraries", "segments_file", "tokenize", "seed", "test", "combine", "full"),
        *("toxicity_lists", "confirm", "shard", "ray"),
    ),
}
_PANEL_OF = {option: panel for panel, options in _OPTIONS_BY_PANEL.items() for option in options}
_PANEL_ORDER = (None, "Gate", "Known findings", "Reading files", "Your own scores", "Neural metrics", "Judge")
_FEW_OPTIONS = 9  # these fit on the first screen as they are
_NAMES_OF_TYPES = {"path": "PATH", "int": "N", "float": "NUMBER"}

EXAMPLES = {
    "score": "a.txt b.txt --ref ref.txt --pair de-en",
    "compare": "new.txt old.txt --ref ref.txt --pair de-en --explain",
    "errors": "locales --types markup,number --out errors.xlsx",
    "agreement": "runs/mine --pair en-cs --human scores.csv",
    "run": "quickstart --out runs/first",
    "status": "runs/first",
    "leaderboard": "runs/a runs/b --out board --columns bleu,ter",
    "slices": "runs/first --by domain",
    "export": "runs/first --out texts",
    "download": "sweep.yaml",
    "doctor": "",
    "bias detect": "translations.xlsx --pair en-de --out flags.csv",
    "bias gender": "sentences.csv --pair en-es",
    "bias judge": "translations.csv --pair en-de --judge judge.yaml",
    "bias evaluate": "gold.csv --chart curve.png",
    "bias thresholds": "gold.csv --chart thresholds.png",
    "bias sample": "runs/mine --out labelling",
    "bias agree": "labelling first.xlsx second.xlsx",
    "bias merge": "labelling first.xlsx second.xlsx --out gold.jsonl",
    "parity init": "parity",
    "parity validate": "parity",
    "parity run": "example --out runs/example",
    "parity report": "runs/example",
    "parity check": "answers.txt --locale de --register formal",
    "parity sheet": "runs/example --out review.xlsx",
    "parity import": "runs/example review.xlsx",
    "ratings sheet": "runs/mine --pair en-cs --out ratings",
    "ratings import": "ratings first.csv second.csv --out scores.csv",
    "fit bias": "gold.csv --out weights.yaml",
    "fit words": "--out facts.npz",
    "fit coverage": "annotated.csv --out LaBSE.yaml",
    "cache clear": "",
    "comet setup": "",
}


def laid_out(parameters: list[Any]) -> list[Any]:
    """Give each option a plain word for its value and, where there are many, a panel. The usual ones come first."""
    options = [parameter for parameter in parameters if parameter.param_type_name == "option"]
    for option in options:
        option.metavar = "" if option.is_flag else option.metavar or _metavar(option)
        if len(options) > _FEW_OPTIONS:
            option.rich_help_panel = option.rich_help_panel or _PANEL_OF.get(option.name)
    for parameter in parameters:
        if parameter.param_type_name == "argument":  # its name and its help say what it is
            parameter.display_type_rich = lambda ctx: None
    return sorted(parameters, key=_place_of_panel)


def _metavar(option: Any) -> str:
    """Turn the type that typer would show, such as <list[Path]>, into a word. Choices are listed."""
    shown = option.display_type(None).strip("<>").removeprefix("list[").removesuffix("]")
    return shown if "|" in shown else _NAMES_OF_TYPES.get(shown.lower().removesuffix(" range"), "TEXT")


def _place_of_panel(parameter: Any) -> int:
    panel = getattr(parameter, "rich_help_panel", None)
    return _PANEL_ORDER.index(panel) if panel in _PANEL_ORDER else len(_PANEL_ORDER)
