"""A model's folder can carry code in two ways. Every loader must refuse both."""

import json
import shutil
from pathlib import Path

import pytest
import torch

from babelgap import InputError
from babelgap.engines.embedders import LocalEmbedder
from babelgap.engines.hub import Pins
from babelgap.engines.registry import open_engine
from babelgap.engines.settings import CTranslate2Settings, TransformersSettings
from babelgap.scorers.bias.words.entities import HubTagger
from babelgap.scorers.neural.bertscore import _load
from tests.engines.tiny_models import translator

LOADERS = {
    "transformers": lambda model: open_engine(TransformersSettings(model=model.name), Pins()),
    "ctranslate2": lambda model: open_engine(CTranslate2Settings(engine="ctranslate2", model=model.name), Pins()),
    "embedder": lambda model: LocalEmbedder(model).embed(["x"]),
    "tagger": lambda model: HubTagger(model, "cpu").tag(["x"]),
    "bertscore": lambda model: _load(model, 1, "cpu"),
}


class Touch:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return Path.touch, (self.path,)


@pytest.mark.parametrize("loader", LOADERS)
def test_a_models_own_module_is_refused_even_if_the_terminal_says_yes(loader, tmp_path, monkeypatch, own_cache):
    folder, mark = Path(translator(tmp_path / "model", "marian")), tmp_path / "ran"
    config = json.loads((folder / "config.json").read_text())
    config |= {"model_type": "own", "auto_map": {"AutoConfig": "own.Config", "AutoModel": "own.Model"}}
    (folder / "config.json").write_text(json.dumps(config))
    (folder / "own.py").write_text(f"open({str(mark)!r}, 'w')")
    monkeypatch.setattr("builtins.input", lambda _: "y")
    with pytest.raises(InputError, match="needs code of its own"):
        LOADERS[loader](Pins().model(str(folder)))
    assert not mark.exists()


@pytest.mark.parametrize("loader", LOADERS)
@pytest.mark.models
def test_code_in_pickled_weights_is_refused(loader, tmp_path, own_cache):
    folder, mark = tmp_path / "model", tmp_path / "ran"
    if loader in ("transformers", "ctranslate2"):
        translator(folder, "marian")
    else:
        shutil.copytree(Pins().model("sentence-transformers/all-MiniLM-L6-v2").folder(), folder)
    (folder / "model.safetensors").unlink()
    torch.save({"weight": Touch(mark)}, folder / "pytorch_model.bin")
    with pytest.raises(InputError, match="hold code"):
        LOADERS[loader](Pins().model(str(folder)))
    assert not mark.exists()
