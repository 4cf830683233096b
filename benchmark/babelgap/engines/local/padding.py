"""Rows of token ids of different lengths, as one tensor."""

from collections.abc import Sequence

import torch


def padded(rows: Sequence[Sequence[int]], pad_id: int, *, on_left: bool = False) -> tuple[torch.Tensor, torch.Tensor]:
    """Give the rows padded to the length of the longest, and the attention mask, which is 0 at the padding."""
    lengths = torch.tensor([len(row) for row in rows])
    is_token = torch.arange(int(lengths.max())) < lengths[:, None]
    if on_left:
        is_token = is_token.flip(1)
    ids = torch.full(is_token.shape, pad_id)
    ids[is_token] = torch.tensor([token for row in rows for token in row])
    return ids, is_token.long()
