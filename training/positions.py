"""The client of `kishi go positions`. Package internal/baduk/network/selfplay describes the protocol."""

import json
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from machine import DEVICE, GPU, InputError
from model import GLOBALS

PROTOCOL_VERSION = 1
TEMPERATURE, LABEL, MAY_CYCLE, SCENARIO = EXTRAS = range(-4, 0)  # the last columns of a record

type Records = NDArray[np.int32]


class Positions(NamedTuple):
    words: Tensor  # a word of bits for each point of the frame
    globals: Tensor
    temperature: Tensor  # for the next move
    may_cycle: Tensor
    scenario: Tensor


def upload(records: Records) -> Positions:
    tensor = torch.from_numpy(records)
    if GPU:
        tensor = tensor.pin_memory().to(DEVICE, non_blocking=True)
    points = tensor.shape[1] - GLOBALS - len(EXTRAS)
    floats = tensor[:, points:].contiguous().view(torch.float32)
    return Positions(
        words=tensor[:, :points],
        globals=floats[:, :GLOBALS],
        temperature=floats[:, TEMPERATURE],
        may_cycle=floats[:, MAY_CYCLE],
        scenario=floats[:, SCENARIO].to(torch.uint8),
    )


def to_label(records: Records) -> Records:
    chosen: Records = records[records[:, LABEL] != 0]
    return chosen


class Tables:
    """Games under way. Each `read` must be followed by a `reply`."""

    def __init__(self, source: IO[bytes], sink: IO[bytes], frame: int, count: int) -> None:
        self.source = source
        self.sink = sink
        self.count = count
        self.columns = frame * frame + GLOBALS + len(EXTRAS)
        header = json.loads(source.readline() or "{}")
        if header.get("version") != PROTOCOL_VERSION:
            raise InputError(f"`kishi go positions` failed, or does not speak version {PROTOCOL_VERSION}")
        self.scenarios: list[str] = header["scenarios"]

    def read(self) -> Records:
        size = 4 * self.count * self.columns
        data = bytearray(self.source.read(size))
        if len(data) < size:
            raise InputError("`kishi go positions` has stopped")
        return np.frombuffer(data, np.int32).reshape(self.count, self.columns)

    def reply(self, replies: Tensor) -> None:
        """Sends each table's move and its mover's lead."""
        self.sink.write(replies.numpy().tobytes())
        self.sink.flush()


@contextmanager
def open_tables(
    kishi: str, frame: int, count: int, seed: int, held_out: bool, records: Sequence[Path] = ()
) -> Iterator[Tables]:
    command = [kishi, "go", "positions", f"--frame={frame}", f"--tables={count}", f"--seed={seed}"]
    if held_out:
        command.append("--held-out")
    command += [str(path.absolute()) for path in records]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdin is not None
        assert process.stdout is not None
        try:
            yield Tables(process.stdout, process.stdin, frame, count)
        finally:
            process.kill()
