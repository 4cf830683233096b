import pytest

from babelgap import InputError
from babelgap.scorers.bias.words.entities import SpacyTagger


@pytest.fixture
def spacy_model():
    try:
        SpacyTagger("en_core_web_sm"), SpacyTagger("xx_ent_wiki_sm")
    except InputError as error:
        pytest.skip(str(error))
