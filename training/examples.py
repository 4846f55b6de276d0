"""The client of `kishi go positions --masters`. Package internal/baduk/network/masters describes the stream."""

import json
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import BufferedReader
from pathlib import Path
from typing import NamedTuple, cast

import torch
from torch import Tensor

from machine import InputError

HEAD_VERSION = 1
SIZE = 19
POINTS = SIZE * SIZE
MOVE, FOR_TUNING = TRAILER = range(-2, 0)  # the last numbers of an example


class Header(NamedTuple):
    trunk: str  # the checksum of the network whose trunk it is
    channels: int  # the trunk's, which come first in a point's row
    features: list[str]

    @property
    def width(self) -> int:
        return self.channels + len(self.features)

    def column(self, feature: str) -> int:
        return self.channels + self.features.index(feature)


class Batch(NamedTuple):
    rows: Tensor  # bfloat16, as (position, point, input)
    moves: Tensor


def select(examples: Tensor, which: Tensor) -> Batch:
    """Parses some examples, which the stream has as a row of 16-bit words each."""
    rows = examples[:, :MOVE].index_select(0, which).view(torch.bfloat16)
    return Batch(rows.view(len(which), POINTS, -1), examples[which, MOVE].long())


class Stream:
    """The examples for tuning, which are kept, and those for training, which are each seen once."""

    def __init__(self, source: BufferedReader) -> None:
        self.source = source
        fields = json.loads(source.readline() or "{}")
        if fields.pop("version", None) != HEAD_VERSION:
            raise InputError(f"`kishi go positions --masters` failed, or is not for heads of version {HEAD_VERSION}")
        self.header = Header(**fields)
        self.words = POINTS * self.header.width + len(TRAILER)

        # The first example for training marks the end of the others, and is dropped.
        self.tuning: list[Batch] = []
        while (example := self.read(1))[0, FOR_TUNING]:
            self.tuning.append(select(example, torch.arange(1)))

    def read_into(self, examples: Tensor) -> None:
        if self.source.readinto(examples.numpy().data) < examples.nbytes:
            raise InputError("the examples have run out; give more games, or ask for fewer --examples")

    def read(self, count: int) -> Tensor:
        examples = torch.empty(count, self.words, dtype=torch.int16)
        self.read_into(examples)
        return examples

    def shuffled(self, buffer: Tensor, total: int, size: int) -> Iterator[Batch]:
        """Yields so many examples in all, by way of a shuffle buffer that `read` has filled.

        The stream has one game after another, so a batch straight from it would be of a single game.
        """
        for _ in range((total - len(buffer)) // size):
            drawn = torch.randperm(len(buffer))[:size]
            yield select(buffer, drawn)
            for slot in drawn.tolist():
                self.read_into(buffer[slot])
        for drawn in torch.randperm(len(buffer)).split(size):
            yield select(buffer, drawn)


@contextmanager
def open_stream(kishi: str, seed: int, records: Sequence[Path]) -> Iterator[Stream]:
    command = [kishi, "go", "positions", "--masters", f"--seed={seed}", *(str(path.absolute()) for path in records)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, pipesize=1 << 20) as process:
        try:
            yield Stream(cast(BufferedReader, process.stdout))
        finally:
            process.kill()
