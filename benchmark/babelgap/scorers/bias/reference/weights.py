"""The weights that turn changes into a score: a logistic model, kept as a file that a person can read."""

import math
from collections.abc import Mapping, Sequence

from pydantic import Field, field_validator

from babelgap.errors import suggest
from babelgap.files.fingerprints import text_fingerprint
from babelgap.files.locations import LEXICONS
from babelgap.files.settings import Settings, find_bundled, read_yaml, validate
from babelgap.scorers.bias.reference.changes import is_isolated
from babelgap.scorers.bias.words.changes import Change
from babelgap.scorers.bias.words.lexicon import KINDS
from babelgap.scorers.bias.words.mentions import Mentions
from babelgap.text.cleaning.normalising import plain

FITTED = (*KINDS, "bare_gender_added", "distance")
# The gold set holds only poor translations, so it cannot teach what a change in a faithful one means.
SET_BY_RULE = {"isolated": 2.0}
FEATURES = (*FITTED, *SET_BY_RULE)


class Weights(Settings):
    base: float
    weights: dict[str, float]
    threshold: float = Field(ge=0, le=1)
    fitted_references: str = ""  # the `reference_hash` of each, with spaces between

    @field_validator("weights")
    @classmethod
    def _names_only_features(cls, weights: dict[str, float]) -> dict[str, float]:
        """Refuse a weight for a feature that the detector does not have."""
        for name in weights:
            if name not in FEATURES:
                raise ValueError(f"{name} is not a feature. {suggest(name, FEATURES)}")
        return weights

    def score(self, features: Mapping[str, float]) -> float:
        """Give the logistic of the weighted features, or 0 with no change: distance is evidence only beside one."""
        if not any(features.get(kind) for kind in KINDS):
            return 0.0
        logit = self.base + sum(self.weights.get(name, 0) * value for name, value in features.items())
        return (1 + math.tanh(logit / 2)) / 2  # the logistic function, in a form that cannot overflow


def load_weights(name: str) -> Weights:
    path = find_bundled(name, LEXICONS / "weights", "set of weights")
    return validate(Weights, read_yaml(path), path)


def features_of(
    reference: Mentions, translation: Mentions, changes: Sequence[Change], similarity: float
) -> dict[str, float]:
    """Give what the weights weigh: each kind of change that occurs, the distance, and whether nothing else differs."""
    features = {change.kind: 1.0 for change in changes}
    # An added "woman" gives a gender and nothing else, whereas "policeman" may be a mere choice of word.
    roles = [words for spans in translation.roles.values() for words in spans]
    added = [words for change in changes if change.kind == "gender_noun_added" for words in change.translation]
    features["bare_gender_added"] = float(any(words not in roles for words in added))
    features["distance"] = 1 - similarity
    features["isolated"] = float(is_isolated(changes, reference, translation))
    return features


def reference_hash(reference: str) -> str:
    """Give the short hash by which a set of weights remembers a reference that it was fitted on."""
    return text_fingerprint(plain(reference))[:10]
