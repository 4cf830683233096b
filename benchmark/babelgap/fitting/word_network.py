"""Fitting the small network that reads an encoder's word vectors."""

import io
from collections.abc import Sequence

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, dropout
from torch.nn.utils.rnn import pad_sequence

from babelgap.fitting.english_labels import UNKNOWN
from babelgap.fitting.word_labels import LabelledSentence
from babelgap.records import Progress
from babelgap.text.word_facts import (
    FACTS,
    LONGEST_DISTANCE,
    Network,
    NetworkOutputs,
    distance_indices,
    run_network,
)

CREDIT = (
    "Fitted by `babelgap fit words` on MT-GenEval's annotated development set (Currey et al. 2022, CC BY-SA 3.0), "
    "whose translators tagged the gendered words, and on spaCy's en_core_web_sm reading of its English side."
)
_HIDDEN_SIZE = 192
_KEY_SIZE = 32  # and that of a query
_EPOCHS = 5
_BATCH_SENTENCES = 48
_PEAK_LEARNING_RATE = 2e-3
_WARM_UP_SHARE = 0.1
_WEIGHT_DECAY = 0.1
_INPUT_DROPOUT = 0.15
_GENDER_FACTS = ("marked", "feminine")
_GENDER_WEIGHT = 4  # few words have a gender, and it is what matters most
_SCORE_OF_PADDING = -1e4
_LOSS_DIVISOR = 1000  # the same for every batch, so that a word counts the same in short and in long sentences


def fit_network(examples: Sequence[LabelledSentence], progress: Progress) -> bytes:
    """Fit the network to the examples, and give the content of its .npz file."""
    torch.manual_seed(0)
    network = _initial_network(input_size=examples[0].inputs.shape[1])
    batches = _batches_of_every_epoch(examples)
    optimizer = torch.optim.AdamW(network.values(), weight_decay=_WEIGHT_DECAY)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, _PEAK_LEARNING_RATE, len(batches), pct_start=_WARM_UP_SHARE
    )
    for step, batch in enumerate(batches, 1):
        optimizer.zero_grad()
        torch.autograd.backward(_loss(network, batch))
        optimizer.step()
        schedule.step()
        progress("Fitting", step, len(batches))
    return _as_npz(network)


def _initial_network(input_size: int) -> dict[str, torch.Tensor]:
    """Make the weights to start from: small random ones for the two layers, and zeros for the rest."""
    output_size = len(FACTS) + 1 + 2 * _KEY_SIZE  # the facts, the score for describing no other word, a query and a key
    network = {
        "hidden": torch.randn(input_size, _HIDDEN_SIZE) / input_size**0.5,
        "shift": torch.zeros(_HIDDEN_SIZE),
        "out": torch.randn(_HIDDEN_SIZE, output_size) / _HIDDEN_SIZE,
        "bias": torch.zeros(output_size),
        "distance": torch.zeros(2 * LONGEST_DISTANCE + 1),
    }
    for weights in network.values():
        weights.requires_grad_()
    return network


def _batches_of_every_epoch(examples: Sequence[LabelledSentence]) -> list[list[LabelledSentence]]:
    """Put sentences of like length into batches, and list those batches in a new random order for each epoch."""
    by_length = sorted(examples, key=lambda example: len(example.describes))
    batches = [by_length[start : start + _BATCH_SENTENCES] for start in range(0, len(by_length), _BATCH_SENTENCES)]
    every_epoch = []
    for _ in range(_EPOCHS):
        every_epoch += [batches[index] for index in torch.randperm(len(batches)).tolist()]
    return every_epoch


def _as_npz(network: Network) -> bytes:
    """Give the content of a file with the weights in half precision, and the credit for their data."""
    arrays = {name: weights.detach().half().numpy() for name, weights in network.items()}
    file = io.BytesIO()
    np.savez_compressed(file, allow_pickle=False, credit=np.array(CREDIT), **arrays)
    return file.getvalue()


def _loss(network: Network, batch: Sequence[LabelledSentence]) -> torch.Tensor:
    """Give a batch's loss for the facts of its words, plus that for which word each of them describes."""
    inputs = _padded([example.inputs for example in batch], 0)
    facts = _padded([example.facts for example in batch], UNKNOWN)
    describes = _padded([example.describes for example in batch], UNKNOWN)
    outputs = run_network(network, dropout(inputs.float(), _INPUT_DROPOUT))
    fact_loss = _fact_loss(outputs.fact_logits, facts)
    scores = _describing_scores(network, outputs, is_padding=~inputs.any(dim=-1))
    describing_loss = cross_entropy(scores.transpose(1, 2), describes, ignore_index=UNKNOWN, reduction="sum")
    return (fact_loss + describing_loss) / _LOSS_DIVISOR


def _padded(arrays: list[np.ndarray], padding: int) -> torch.Tensor:
    """Stack an array for each sentence into one tensor, with the shorter ones filled up."""
    return pad_sequence([torch.from_numpy(array) for array in arrays], batch_first=True, padding_value=padding)


def _fact_loss(logits: torch.Tensor, facts: torch.Tensor) -> torch.Tensor:
    """Sum the cross-entropy of the facts that are known, with more weight for those of gender."""
    weight_of_fact = torch.tensor([_GENDER_WEIGHT if fact in _GENDER_FACTS else 1 for fact in FACTS])
    weights = (facts != UNKNOWN) * weight_of_fact
    return binary_cross_entropy_with_logits(logits, facts.clamp(0).float(), weights, reduction="sum")


def _describing_scores(network: Network, outputs: NetworkOutputs, is_padding: torch.Tensor) -> torch.Tensor:
    """Score each word of each sentence for describing each other one, with its score for none on the diagonal."""
    distances = torch.from_numpy(distance_indices(is_padding.shape[1]))
    scores = outputs.queries @ outputs.keys.transpose(1, 2) + network["distance"][distances]
    scores = torch.diagonal_scatter(scores, outputs.self_scores, offset=0, dim1=1, dim2=2)
    return scores.masked_fill(is_padding[:, None], _SCORE_OF_PADDING)
