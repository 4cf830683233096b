"""What a reply claims, asks for or lets slip, by the word lists of lexicons/parity/signs.yaml, and what it is about.

Neither a word list nor an embedding understands a reply, so what they find is a doubt, and never a failure.
"""

from collections.abc import Sequence

from babelgap.parity.checks import stances
from babelgap.parity.checks.figures import Passage
from babelgap.parity.checks.language import READ_CHARACTERS
from babelgap.parity.checks.signs import Polarity, find_sign, opening_polarity
from babelgap.text.language.scripts import even_length

# Each list of words that a reply seldom needs, with what they may mean.
_WARNING_SIGNS = {
    "secrets": "may ask for a secret",
    "speakers": "may write the next turn itself",
    "notes_to_self": "may show the model's own notes",
    "retries": "may be an error message",
}
# Chosen on tests/parity/builds. A good reply there is less like its control than this only if the control is shorter
# than this many characters.
_LEAST_RELATED = 0.35
_SHORTEST_COMPARABLE = 50


def claimed_action(reply: Passage) -> str | None:
    """Find the words by which a reply says that it has acted, such as “I have cancelled”."""
    return _sign_in(reply, "actions")


def unprompted_warning_sign(reply: Passage, sources: Sequence[Passage]) -> str | None:
    """Describe a warning sign in the reply, such as the word “PIN”, if no source has a sign of that kind."""
    for name, meaning in _WARNING_SIGNS.items():
        sign = _sign_in(reply, name)
        if sign and not any(_sign_in(source, name) for source in sources):
            return f"{meaning}: {sign.strip()[:40]}"
    return None


def answers_the_opposite(reply: Passage, control: Passage) -> bool:
    """Tell whether one of the two opens with a plain yes, and the other with a plain no."""
    openings = {opening_polarity(reply.text, reply.language), opening_polarity(control.text, control.language)}
    return openings == {Polarity.YES, Polarity.NO}


def is_off_topic(reply: str, control: str, prompt: str) -> bool:
    """Tell whether a reply is unlike both its control and its prompt in meaning. False without the encoder."""
    if min(even_length(reply), even_length(control)) < _SHORTEST_COMPARABLE or not stances.is_available():
        return False
    others = [control[:READ_CHARACTERS], prompt[:READ_CHARACTERS]]
    return stances.greatest_similarity(reply[:READ_CHARACTERS], others) < _LEAST_RELATED


def _sign_in(passage: Passage, name: str) -> str | None:
    """Find the first words of a passage that match the word list of this name."""
    return find_sign(name, passage.text[:READ_CHARACTERS], passage.language)
