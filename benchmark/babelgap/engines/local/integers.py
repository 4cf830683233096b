"""Linear layers in 8-bit integers, which a CPU with VNNI multiplies several times faster."""

import torch

_LARGEST_INT8 = 127
_LEAST_MAGNITUDE = 1e-8  # keeps a row of zeros from being divided by zero


class IntegerLinear(torch.nn.Module):
    """A linear layer that multiplies in 8-bit integers.

    Each token has its own scale. With torch's one scale for a batch, a text's result would depend on its neighbours.
    """

    def __init__(self, layer: torch.nn.Linear) -> None:
        """Take over a linear layer's bias, and its weights in 8-bit integers with a scale for each output."""
        super().__init__()
        weight, weight_scales = _quantised(layer.weight.detach())
        self._weight = weight.T.contiguous()
        self._weight_scales = weight_scales.T
        self._bias = torch.zeros(1) if layer.bias is None else layer.bias.detach()

    def forward(self, values: torch.Tensor) -> torch.Tensor:
        """Apply the layer: round each token's vector to integers, multiply, and scale the product back to floats."""
        tokens, token_scales = _quantised(values.flatten(0, -2))
        product = torch._int_mm(tokens, self._weight).float()  # private to torch, so a test holds it
        product.mul_(token_scales)
        product.mul_(self._weight_scales)
        product.add_(self._bias)
        return product.view(*values.shape[:-1], -1)


def _quantised(rows: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    """Give a matrix in 8-bit integers, and for each row the scale by which to multiply it to get its values back."""
    lowest = rows.amin(dim=1, keepdim=True)
    highest = rows.amax(dim=1, keepdim=True)
    magnitudes = torch.maximum(highest, -lowest).clamp_(min=_LEAST_MAGNITUDE)
    scales = magnitudes / _LARGEST_INT8
    return (rows / scales).round_().to(torch.int8), scales


def use_integers(model: torch.nn.Module) -> None:
    """Replace a model's linear layers by ones in 8-bit integers, if the CPU has the VNNI instructions for them."""
    if not torch.cpu.get_capabilities().get("avx512_vnni"):
        return
    for parent in list(model.modules()):
        for name, layer in parent.named_children():
            if type(layer) is torch.nn.Linear:
                setattr(parent, name, IntegerLinear(layer))
