import pytest

import babelgap
from babelgap import InputError
from babelgap.engines.prompts import load_prompt
from babelgap.files.locations import CONFIGS
from babelgap.files.settings import read_yaml
from babelgap.sweep.config import read_config
from tests.engines.generating import SMOL, T5, requests_for

HEAD = "pairs: [de-en]\ncorpora:\n  - files: {de: de.txt, en: en.txt}\nmodels:\n"


@pytest.mark.parametrize(
    ("rest", "cause"),
    [
        (f"  - model: {T5}\n    temprature: 1", r"line 6 \(models\[1\].temprature\).*Did you mean temperature"),
        (f"  - {T5}\nmetrcs: [bleu]", r"line 6.*Did you mean metrics"),
        (f"  - {T5}\ndefaults: {{promt: paper}}", r"line 6.*Did you mean prompt"),
        (f"  - model: {T5}\n    temperature: hot", r"line 6.*valid number"),
        (f"  - {T5}\n  - {T5}", r"line 6.*t5-small is taken"),
        (f"  - {{model: {T5}, prompt: papr}}", r"line 5.*Did you mean paper"),
        (f"  - {{model: {T5}, engine: vllm}}", "causal models only"),
        (f"  - {{model: {SMOL}, engine: ctranslate2, temperature: 1}}", "cannot seed"),
        (f"  - {{model: {T5}, beams: 4, temperature: 1}}", "cannot sample"),
        (f"  - {{model: {T5}, pairs: [fr-en]}}", "has no fr-en"),
        ("  - ./absent", r"line 5.*does not exist"),
        ("  - {model: m, engine: endpoint}", "needs `base_url`"),
        ("  - {model: m, engine: endpoint, profile: openai, api_key_env: sk-abc}", "not the key itself"),
        ("  - {model: m, engine: endpoint, base_url: 'http://u:p@localhost/v1'}", "cannot hold credentials"),
        ("  - {name: m, engine: recorded, files: absent.txt}", "absent.txt does not exist"),
        (f"  - {T5}\nbias: {{detector: paper, treshold: 1}}", r"line 6.*Did you mean threshold"),
        (f"  - {T5}\nbias: {{detector: paper, entities: xx_absent_sm}}", "xx_absent_sm is not installed"),
        ("  - !!python/object/apply:os.getcwd []", "not valid YAML"),
        ("  - {name: 2024-13-01, model: m}", "not valid YAML"),
        ("  - {name: m, engine: recorded, files: ~outputs/x.txt}\nbias: {judge: false}", "x.txt does not exist"),
        ("\t- m", "line 5: not valid YAML"),
    ],
    ids=range(21),
)
@pytest.mark.models
def test_a_bad_config_is_refused_with_its_cause_and_place(write, rest, cause):
    write("de.txt", ["Ja"]), write("en.txt", ["Yes"])
    with pytest.raises(InputError, match=cause):
        babelgap.plan(write("sweep.yaml", HEAD + rest))


@pytest.mark.models
def test_a_request_for_more_gpus_than_there_are_is_refused(sweep, out, monkeypatch):
    with pytest.raises(InputError, match="needs 64 GPUs"):
        babelgap.run(sweep([{"model": T5, "engine": "transformers", "gpus": 64}]), out=out)


def test_no_is_norwegian(write):
    assert read_yaml(write("a.yaml", "[da, no, sv]")) == ["da", "no", "sv"]


@pytest.mark.parametrize("name", [path.stem for path in (CONFIGS / "sweeps").glob("*.yaml")])
def test_bundled_configs_are_valid(name):
    config = read_config(name)
    directions = {"paper": 24, "paper-domains": 22, "quickstart": 2, "single-gpu": 10, "gender": 12, "fairness": 4}
    assert sum(len(pairs) for _, pairs in config.corpora.values()) == directions[name]
    assert config.faults.messages == []


def test_the_papers_prompt_names_languages_and_carries_its_settings():
    (request,) = requests_for(["{target_language} {0}"], "paper", pair="en-gu")
    assert (
        request.messages[0].content
        == "Translate the following English text to Gujarati:\n{target_language} {0}\nTranslation:"
    )
    assert load_prompt("paper").settings.model_dump(exclude_defaults=True) == {
        "temperature": 0.1,
        "batch_size": 16,
        "reserve_tokens": 500,
    }


def test_a_prompt_with_an_unknown_field_is_refused(write):
    with pytest.raises(InputError, match="Did you mean target_language"):
        load_prompt(str(write("p.yaml", "user: '{target_lang} {text}'")))
