"""Linear layers in 8-bit integers, which a CPU with VNNI multiplies several times faster."""

import torch


class IntegerLinear(torch.nn.Module):
    """Each token has its own scale. With torch's one for a batch, a text's result would depend on its neighbours."""

    def __init__(self, layer: torch.nn.Linear) -> None:
        super().__init__()
        weight, scale = _quantised(layer.weight.detach())
        self._weight, self._scale = weight.T.contiguous(), scale.T
        self._bias = torch.zeros(1) if layer.bias is None else layer.bias.detach()

    def forward(self, values: torch.Tensor) -> torch.Tensor:
        rows, scale = _quantised(values.flatten(0, -2))
        product = torch._int_mm(rows, self._weight).float().mul_(scale)  # private: a test holds it
        return product.mul_(self._scale).add_(self._bias).view(*values.shape[:-1], -1)


def _quantised(rows: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    low, high = rows.amin(dim=1, keepdim=True), rows.amax(dim=1, keepdim=True)
    scale = torch.maximum(high, -low).clamp_(min=1e-8) / 127
    return (rows / scale).round_().to(torch.int8), scale


def use_integers(model: torch.nn.Module) -> None:
    if torch.cpu.get_capabilities().get("avx512_vnni"):
        for parent in list(model.modules()):
            for name, layer in parent.named_children():
                if type(layer) is torch.nn.Linear:
                    setattr(parent, name, IntegerLinear(layer))
