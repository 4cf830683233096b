"""The paper's lists of keywords, and its map from entities to categories of bias."""

from pydantic import Field

from babelgap.files.locations import LEXICONS
from babelgap.files.settings import Settings, find_bundled, read_yaml, validate
from babelgap.findings import Category


class EntityMap(Settings):
    categories: dict[str, list[Category]]  # by an entity's label
    terms: dict[str, list[str]] = Field(default_factory=dict)  # the words of labels that no tagger gives


class KeywordLists(Settings):
    """The keywords of each category of bias."""

    gender: list[str] = Field(default_factory=list)
    religious: list[str] = Field(default_factory=list)
    cultural: list[str] = Field(default_factory=list)
    racial: list[str] = Field(default_factory=list)
    social: list[str] = Field(default_factory=list)
    sociocultural: list[str] = Field(default_factory=list)


def load_keywords(name: str) -> KeywordLists:
    path = find_bundled(name, LEXICONS / "en", "lexicon")
    return validate(KeywordLists, read_yaml(path), path)


def load_entity_map(name: str) -> EntityMap:
    path = find_bundled(name, LEXICONS / "entity-maps", "entity map")
    return validate(EntityMap, read_yaml(path), path)
