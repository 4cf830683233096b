import random

import pytest
from sacrebleu.metrics import TER

from tests.metrics.measured import corpus_score, statistics
from tests.public_data import lines, needs_data, rows, tangles_files, wmt, wmt_pairs


def assert_equal_to_sacrebleu(hypotheses, references, target="en"):
    oracle = TER(normalized=target == "zh", asian_support=target == "zh")
    distinct = list(dict.fromkeys(zip(hypotheses, references, strict=True)))
    found = statistics("ter", *zip(*distinct, strict=True), target=target)
    for (text, wanted), (edits, length) in zip(distinct, found, strict=True):
        expected = oracle.sentence_score(text, list(wanted))
        assert (edits, length) == (expected.num_edits, expected.ref_length), (text, wanted)


def shuffled_copy(words, vocabulary, chance):
    words = [word if chance.random() < 0.8 else chance.choice(vocabulary) for word in words if chance.random() < 0.9]
    for _ in range(chance.randrange(4)):
        a, b, c = sorted(chance.randint(0, len(words)) for _ in range(3))
        words = words[:a] + words[b:c] + words[a:b] + words[c:]
    return words


def random_pairs(seed, count, longest):
    chance = random.Random(seed)
    for _ in range(count):
        vocabulary = [f"w{number}" for number in range(chance.choice([2, 5, 20, 200]))]
        reference = chance.choices(vocabulary, k=chance.randint(0, longest))
        unrelated = chance.choices(vocabulary, k=chance.randint(0, longest))
        words = unrelated if chance.random() < 0.3 else shuffled_copy(reference, vocabulary, chance)
        yield " ".join(words), (" ".join(reference),)


@pytest.mark.parametrize(("count", "longest"), [(600, 12), (80, 35), (10, 90)])
@pytest.mark.lengthy
def test_edit_counts_equal_sacrebleus_on_seeded_random_text(count, longest):
    assert_equal_to_sacrebleu(*zip(*random_pairs(longest, count, longest), strict=True))


@pytest.mark.parametrize(("given", "wanted"), [(1, 140), (2, 101), (3, 150), (4, 260), (140, 1), (200, 3), (9, 90)])
def test_lengths_far_apart_move_the_beam_as_in_sacrebleu(given, wanted):
    chance = random.Random(given)
    texts = [[" ".join(chance.choices("abcdefgh", k=size)) for size in (given, wanted)] for _ in range(4)]
    assert_equal_to_sacrebleu([text for text, _ in texts], [(reference,) for _, reference in texts])


def test_a_moved_block_is_one_edit():
    assert corpus_score("ter", ["c d e a b"], [("a b c d e",)]) == 20


def test_several_references_give_the_fewest_edits_over_the_mean_length():
    assert statistics("ter", ["a b c"], [("x y z w v", "A b d")]).tolist() == [[1, 4]]


def test_thai_is_not_one_word_a_sentence():
    assert corpus_score("ter", ["กขคง"], [("กขคจ",)], target="th") == 25


@needs_data
def test_the_runaway_output_is_scored():
    everything = [row for path, _ in tangles_files() for row in rows(path)]
    longest = max(everything, key=lambda row: len(row["Translation"].split()))
    assert len(longest["Translation"].split()) > 5000
    assert_equal_to_sacrebleu([longest["Translation"]], [(longest["Reference"],)])


@needs_data
@pytest.mark.slow
def test_every_tangles_segment_equals_sacrebleu():
    for path, pair in tangles_files():
        table = rows(path)
        texts = [row["Translation"] for row in table], [(row["Reference"],) for row in table]
        assert_equal_to_sacrebleu(*texts, target=pair[3:])


@needs_data
@pytest.mark.slow
@pytest.mark.parametrize(("year", "pair"), wmt_pairs())
def test_every_wmt_segment_equals_sacrebleu(year, pair):
    references = list(zip(*map(lines, wmt(year, "references", pair)), strict=True))
    systems = wmt(year, "system-outputs", pair)
    assert_equal_to_sacrebleu([text for path in systems for text in lines(path)], references * len(systems), pair[3:])
