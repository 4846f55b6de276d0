"""Reads KataGo's binary model files, as its cpp/neuralnet/desc.cpp defines them.

As a command, it saves a model in eight bits, to carry a teacher to another machine.
"""

import argparse
import gzip
import math
import re
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, NotRequired, TypedDict, cast

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor

import machine

BUILT_IN = Path(__file__).parent.parent / "internal/baduk/network/builtin.bin.gz"

PLANES = 22
PADDED_PLANES = 24  # tensor cores want a multiple of 8
GLOBALS = 19
VERSIONS = range(8, 17)
LARGE_LAYER = 100_000  # weights


class Norm(TypedDict):
    """A batch norm, folded into a scale and a bias, and its activation."""

    scale: Tensor
    bias: Tensor
    mish: bool


class Dense(TypedDict):
    matrix: Tensor
    bias: Tensor
    mish: NotRequired[bool]  # absent from a layer with no activation


class Pool(TypedDict):
    conv: Tensor
    norm: Norm
    to_bias: Tensor


class Block(TypedDict):
    """A residual block. Only a nested bottleneck has inner ones."""

    pre: Norm
    first: Tensor
    pool: Pool | None
    inner: list["Block"]
    mid: Norm
    last: Tensor


class PolicyHead(TypedDict):
    first: Tensor
    pool: Pool
    mid: Norm
    last: Tensor
    pass_hidden: Dense | None
    pass_out: Tensor


class ValueHead(TypedDict):
    first: Tensor
    norm: Norm
    hidden: Dense
    outcome: Dense
    score: Dense
    ownership: Tensor


class Model(TypedDict):
    """Convolutions are (outputs, inputs, rows, columns), and matrices (inputs, outputs)."""

    name: str
    planes: Tensor
    globals: Tensor
    blocks: list[Block]
    tip: Norm
    policy: PolicyHead
    value: ValueHead


class Scanner:
    """Each method reads the next layer. Arguments are evaluated in the order of the file."""

    WORD = re.compile(rb"\s*(\S+)")
    FLOATS = b"@BIN@"

    def __init__(self, data: bytes) -> None:
        self.data = data
        self.at = 0
        self.version = 0

    def words(self, count: int) -> list[str]:
        found = []
        for _ in range(count):
            match = self.WORD.match(self.data, self.at)
            if match is None:
                raise ValueError("it ends too soon")
            self.at = match.end()
            found.append(match.group(1).decode())
        return found

    def floats(self, *shape: int) -> Tensor:
        start = self.data.index(self.FLOATS, self.at) + len(self.FLOATS)
        values = np.frombuffer(self.data, "<f4", math.prod(shape), start)
        self.at = start + values.nbytes
        return torch.from_numpy(values.reshape(shape).copy())

    def conv(self) -> Tensor:
        _name, *shape, _dilation_y, _dilation_x = self.words(7)
        return self.floats(*map(int, shape)).permute(3, 2, 0, 1).contiguous()

    def matrix(self) -> Tensor:
        _name, inputs, outputs = self.words(3)
        return self.floats(int(inputs), int(outputs))

    def bias(self) -> Tensor:
        _name, width = self.words(2)
        return self.floats(int(width))

    def is_mish(self) -> bool:
        return self.words(2 if self.version >= 11 else 1)[-1] == "ACTIVATION_MISH"

    def dense(self) -> Dense:
        return Dense(matrix=self.matrix(), bias=self.bias())

    def hidden(self) -> Dense:
        return Dense(matrix=self.matrix(), bias=self.bias(), mish=self.is_mish())

    def norm(self) -> Norm:
        _name, channels, epsilon, has_scale, has_bias = self.words(5)
        width = int(channels)
        mean = self.floats(width)
        variance = self.floats(width)
        scale = (self.floats(width) if has_scale == "1" else 1) / (variance + float(epsilon)).sqrt()
        bias = (self.floats(width) if has_bias == "1" else 0) - scale * mean
        return Norm(scale=scale.view(width, 1, 1), bias=bias.view(width, 1, 1), mish=self.is_mish())

    def pool(self) -> Pool:
        return Pool(conv=self.conv(), norm=self.norm(), to_bias=self.matrix())

    def block(self) -> Block:
        kind, _name = self.words(2)
        inner = int(self.words(1)[0]) if kind == "nested_bottleneck_block" else 0
        return Block(
            pre=self.norm(),
            first=self.conv(),
            pool=self.pool() if kind == "gpool_block" else None,
            inner=[self.block() for _ in range(inner)],
            mid=self.norm(),
            last=self.conv(),
        )

    def policy_head(self) -> PolicyHead:
        self.words(1)
        return PolicyHead(
            first=self.conv(),
            pool=self.pool(),
            mid=self.norm(),
            last=self.conv(),
            pass_hidden=self.hidden() if self.version >= 15 else None,
            pass_out=self.matrix(),
        )

    def value_head(self) -> ValueHead:
        self.words(1)
        return ValueHead(
            first=self.conv(),
            norm=self.norm(),
            hidden=self.hidden(),
            outcome=self.dense(),
            score=self.dense(),
            ownership=self.conv(),
        )

    def model(self) -> Model:
        name, version, _planes, _globals = self.words(4)
        self.version = int(version)
        if self.version not in VERSIONS:
            raise ValueError(f"its version is {version}")
        if self.version >= 13:
            self.words(7)  # the scales of the score outputs
        if self.version >= 15:
            self.words(8)  # the metadata encoder, and spare fields
        _trunk, blocks, *_widths = self.words(13 if self.version >= 15 else 7)
        return Model(
            name=name,
            planes=F.pad(self.conv(), (0, 0, 0, 0, 0, PADDED_PLANES - PLANES)),
            globals=self.matrix(),
            blocks=[self.block() for _ in range(int(blocks))],
            tip=self.norm(),
            policy=self.policy_head(),
            value=self.value_head(),
        )


def read(path: Path) -> Model:
    """Reads a .bin.gz, or the .pt that `shrink` saved."""
    if path.suffix == ".pt":
        shrunk = machine.load(path, "shrunk model")["model"]
        return map_leaves(shrunk, lambda x: x[0] * x[1] * x[2] if isinstance(x, tuple) else x)
    try:
        with gzip.open(path) as file:
            return Scanner(file.read()).model()
    except (ValueError, EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise machine.InputError(f"{path} is not a .bin.gz of KataGo's versions 8 to 16: {error}") from error


def map_leaves(model: Model, change: Callable[[Any], Any]) -> Model:
    def walk(tree: object) -> object:
        if isinstance(tree, dict):
            return {key: walk(x) for key, x in tree.items()}
        if isinstance(tree, list):
            return [walk(x) for x in tree]
        return change(tree)

    return cast(Model, walk(model))


def place(model: Model, dtype: torch.dtype = machine.INFERENCE_DTYPE) -> Model:
    """Moves a model to the device, with its convolutions in `dtype`. Everything else stays in float32."""

    def move(x: object) -> object:
        if not isinstance(x, Tensor):
            return x
        if x.dim() == 4:
            return x.to(machine.DEVICE, dtype).contiguous(memory_format=torch.channels_last)
        return x.to(machine.DEVICE)

    return map_leaves(model, move)


def shrink(model: Model, path: Path) -> None:
    """Saves a model with its large convolutions in eight bits, scaled by input and by output."""

    def quantise(w: object) -> object:
        if not isinstance(w, Tensor) or w.dim() != 4 or w.numel() < LARGE_LAYER:
            return w
        by_input = w.square().mean((0, 2, 3), keepdim=True).sqrt().clamp_min(1e-12)
        by_output = (w / by_input).abs().amax((1, 2, 3), keepdim=True).clamp_min(1e-12) / 127
        return (w / by_input / by_output).round().to(torch.int8), by_output, by_input

    machine.save(path, "shrunk model", {"model": map_leaves(model, quantise)})


def main() -> None:
    parser = argparse.ArgumentParser(description="Saves a KataGo model in eight bits, which label.py reads too.")
    parser.add_argument("model", type=Path)
    parser.add_argument("out", type=Path, help="a name that ends in .pt")
    args = parser.parse_args()
    if args.out.suffix != ".pt":
        parser.error("the output's name must end in .pt")
    shrink(read(args.model), args.out)


if __name__ == "__main__":
    with machine.exit_on_bad_input():
        main()
