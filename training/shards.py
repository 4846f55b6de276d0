"""Labelled positions: their files, and the batches that are drawn from them."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import torch
import torch.nn.functional as F
from torch import Tensor

import machine
from machine import DEVICE

FRAMES = (9, 19, 25)
SYMMETRIES = 8
DONE = "done"  # the file that the labeller leaves when it has finished


class Labels(NamedTuple):
    """Positions of one frame, a row each, with what the teacher says of them."""

    words: Tensor
    globals: Tensor
    scenario: Tensor
    policy: Tensor  # log probabilities, plain and optimistic
    outcome: Tensor  # probabilities
    score: Tensor
    ownership: Tensor  # from -1 to 1

    @property
    def size(self) -> int:
        return len(self.words)

    def rows(self, which: Tensor | slice) -> "Labels":
        return Labels(*(column[which] for column in self))

    def batches(self, size: int) -> Iterator["Labels"]:
        return (self.rows(slice(at, at + size)) for at in range(0, self.size, size))

    def to(self, device: str) -> "Labels":
        return Labels(*(column.to(device) for column in self))


class Shard(NamedTuple):
    labels: Labels
    scenarios: list[str]  # the names of the labels' indices
    seconds: float  # that it took to make


def concatenate(parts: Sequence[Labels]) -> Labels:
    return Labels(*(torch.cat(columns) for columns in zip(*parts, strict=True)))


def paths(folder: Path, split: str, frame: int | str = "*", seed: int | str = "*") -> list[Path]:
    """Finds the shards of the split "train" or "test"."""
    return sorted(folder.glob(f"{split}{frame}-{seed}-*.pt"))


def path_of(folder: Path, split: str, frame: int, seed: int, number: int) -> Path:
    return folder / f"{split}{frame}-{seed}-{number}.pt"


def write(path: Path, shard: Shard) -> None:
    machine.save(path, "shard", shard._asdict() | {"labels": shard.labels._asdict()})


def read(path: Path) -> Shard:
    saved = machine.load(path, "shard")
    return Shard(Labels(**saved["labels"]), saved["scenarios"], saved["seconds"])


def load(folder: Path, split: str) -> dict[int, Labels]:
    """Returns a split on the device, for each frame that has shards."""
    found = {frame: paths(folder, split, frame) for frame in FRAMES}
    if not any(found.values()):
        raise machine.InputError(f"{folder} has no {split} shards")
    return {
        frame: concatenate([read(path).labels.to(DEVICE) for path in files]) for frame, files in found.items() if files
    }


def symmetries(frame: int) -> Tensor:
    """Returns the permutation of a frame's points for each symmetry. A smaller board moves to another corner."""
    grid = torch.arange(frame * frame, device=DEVICE).view(frame, frame)
    return torch.stack([g.rot90(k).flatten() for g in (grid, grid.T) for k in range(4)])


def permute_moves(policy: Tensor, points: Tensor) -> Tensor:
    """Permutes the points of each position's policies, and leaves the pass last."""
    moves = F.pad(points, (0, 1), value=points.shape[1])
    return policy.gather(2, moves[:, None].expand(-1, policy.shape[1], -1))


def draw(data: Labels, permutations: Tensor, size: int) -> Labels:
    """Draws a batch, with each position in a random symmetry."""
    batch = data.rows(torch.randint(data.size, (size,), device=DEVICE))
    points = permutations[torch.randint(SYMMETRIES, (size,), device=DEVICE)]
    return batch._replace(
        words=batch.words.gather(1, points),
        policy=permute_moves(batch.policy, points),
        ownership=batch.ownership.gather(1, points),
    )
