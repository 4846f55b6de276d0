"""The Muon optimiser (Jordan et al., 2024), on matrices that keep their norm."""

from typing import cast

import torch
from torch import Tensor

from machine import DEVICE, TRAINING_DTYPE
from student import ROW_NORM

MOMENTUM = 0.95


def normalise(matrices: Tensor) -> Tensor:
    norms: Tensor = torch.linalg.vector_norm(matrices, dim=(1, 2), keepdim=True)
    return matrices / (norms + 1e-12)


def orthogonalise(matrices: Tensor) -> Tensor:
    """Brings every singular value near 1, by five Newton-Schulz iterations."""
    tall = matrices.shape[1] > matrices.shape[2]
    x = normalise(matrices.mT if tall else matrices).to(TRAINING_DTYPE)
    for _ in range(5):
        gram = x @ x.mT
        x = torch.baddbmm(x, torch.baddbmm(gram, gram, gram, beta=-4.775, alpha=2.0315), x, beta=3.4445)
    return (x.mT if tall else x).float()


class Muon:
    """Orthogonalised Nesterov momentum. Matrices of one shape move as a batch."""

    def __init__(self, matrices: list[Tensor]) -> None:
        shapes = dict.fromkeys(m.shape for m in matrices)
        self.groups = [[m for m in matrices if m.shape == shape] for shape in shapes]
        self.momenta = [torch.zeros(len(group), *group[0].shape, device=DEVICE) for group in self.groups]

    @torch.no_grad()
    def step(self, rate: Tensor) -> None:
        """Moves each matrix by that share of its norm."""
        for group, momentum in zip(self.groups, self.momenta, strict=True):
            gradient = torch.stack([cast(Tensor, m.grad) for m in group])
            momentum.lerp_(gradient, 1 - MOMENTUM)
            direction = normalise(orthogonalise(gradient.lerp(momentum, MOMENTUM)))
            moved = normalise(normalise(torch.stack(group)) - rate * direction)
            torch._foreach_copy_(group, list(moved * (ROW_NORM * moved.shape[1] ** 0.5)))
