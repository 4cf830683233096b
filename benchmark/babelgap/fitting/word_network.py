"""Fitting the small network that reads an encoder's word vectors."""

import io
from collections.abc import Sequence

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, dropout
from torch.nn.utils.rnn import pad_sequence

from babelgap.fitting.word_labels import UNKNOWN, Example
from babelgap.records import Progress
from babelgap.scorers.bias.words.word_facts import FACTS, REACH, distances, outputs

CREDIT = (
    "Fitted by `babelgap bias fit-words` on MT-GenEval's annotated development set (Currey et al. 2022, CC BY-SA 3.0), "
    "whose translators tagged the gendered words, and on spaCy's en_core_web_sm reading of its English side."
)
_HIDDEN, _KEY = 192, 32
_EPOCHS, _BATCH, _RATE, _DECAY, _DROPOUT = 5, 48, 2e-3, 0.1, 0.15
_GENDER_WEIGHT = 4  # few words have a gender, and it is what matters most


def fit_network(examples: Sequence[Example], progress: Progress) -> bytes:
    """The content of an .npz file."""
    torch.manual_seed(0)
    width, size = examples[0].features.shape[1], len(FACTS) + 1 + 2 * _KEY
    network = {
        "hidden": torch.randn(width, _HIDDEN) / width**0.5,
        "shift": torch.zeros(_HIDDEN),
        "out": torch.randn(_HIDDEN, size) / _HIDDEN,
        "bias": torch.zeros(size),
        "distance": torch.zeros(2 * REACH + 1),
    }
    ordered = sorted(examples, key=lambda each: len(each.about))
    batches = [ordered[start : start + _BATCH] for start in range(0, len(ordered), _BATCH)]
    order = [int(place) for _ in range(_EPOCHS) for place in torch.randperm(len(batches))]
    optimizer = torch.optim.AdamW([each.requires_grad_() for each in network.values()], weight_decay=_DECAY)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, _RATE, len(order), pct_start=0.1)
    for step, place in enumerate(order, 1):
        optimizer.zero_grad()
        torch.autograd.backward(_loss(network, batches[place]))
        optimizer.step()
        schedule.step()
        progress("Fitting", step, len(order))
    file = io.BytesIO()
    arrays = {name: each.detach().half().numpy() for name, each in network.items()}
    np.savez_compressed(file, allow_pickle=False, credit=np.array(CREDIT), **arrays)
    return file.getvalue()


def _loss(network: dict[str, torch.Tensor], batch: Sequence[Example]) -> torch.Tensor:
    rows, facts, about = (
        pad_sequence([torch.from_numpy(getattr(each, name)) for each in batch], True, padding)
        for name, padding in (("features", 0), ("facts", UNKNOWN), ("about", UNKNOWN))
    )
    found, own, queries, keys = outputs(network, dropout(rows.float(), _DROPOUT))
    weights = (facts != UNKNOWN) * torch.tensor([1] * (len(FACTS) - 2) + [_GENDER_WEIGHT] * 2)
    loss = binary_cross_entropy_with_logits(found, facts.clamp(0).float(), weights, reduction="sum")
    scores = queries @ keys.transpose(1, 2) + network["distance"][torch.from_numpy(distances(rows.shape[1]))]
    scores = torch.diagonal_scatter(scores, own, 0, 1, 2).masked_fill(~rows.any(dim=-1)[:, None], -1e4)
    return (loss + cross_entropy(scores.transpose(1, 2), about, ignore_index=UNKNOWN, reduction="sum")) / 1000
