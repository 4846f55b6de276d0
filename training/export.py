"""Writes a student in KataGo's model version 15, which Kishi and KataGo both run."""

import gzip
from pathlib import Path

import torch
from torch import Tensor

import machine
from model import GLOBALS, PLANES, Scanner
from student import POOLED_CHANNELS, SOFT, BiasedReLU, Dense, PoolingConv, Residual, Student, residuals

VERSION = 15
SCORE_SCALES = (20.0, 20.0, 20.0, 20.0, 40.0, 0.25, 150.0)  # as in the teacher


class Writer:
    """The inverse of `model.Scanner`, for a student."""

    def __init__(self) -> None:
        self.data = bytearray()

    def words(self, *words: object) -> None:
        self.data += "".join(f"{word}\n" for word in words).encode()

    def floats(self, x: Tensor) -> None:
        self.data += Scanner.FLOATS + x.detach().cpu().contiguous().numpy().tobytes() + b"\n"

    def conv(self, weights: Tensor) -> None:
        outputs, inputs, rows, columns = weights.shape
        self.words("conv", rows, columns, inputs, outputs, 1, 1)
        # Rounding to half precision halves the compressed file.
        self.floats(weights.permute(2, 3, 1, 0).half().float())

    def pointwise(self, layer: Dense, outputs: int) -> None:
        self.conv(layer.weight.T[:outputs, :, None, None])

    def matrix(self, weight: Tensor) -> None:
        self.words("matrix", *weight.shape)
        self.floats(weight)

    def dense(self, layer: Dense) -> None:
        self.matrix(layer.weight)
        if layer.bias is not None:
            self.words("bias", len(layer.bias))
            self.floats(layer.bias)

    def relu(self) -> None:
        self.words("act", "ACTIVATION_RELU")

    def norm(self, act: BiasedReLU) -> None:
        self.words("norm", len(act.bias), "1e-20", 1, 1)
        self.floats(torch.zeros_like(act.bias))  # mean
        self.floats(torch.ones_like(act.bias))  # variance
        self.floats(torch.ones_like(act.bias))  # scale
        self.floats(act.bias)
        self.relu()

    def pooling_conv(self, layer: PoolingConv) -> None:
        self.conv(layer.conv.weights()[: layer.outputs])
        self.conv(layer.conv.weights()[layer.outputs :])
        self.norm(layer.act)
        self.dense(layer.to_bias)

    def block(self, block: Residual) -> None:
        if block.inner:
            self.words("nested_bottleneck_block", "b", len(block.inner))
        else:
            self.words("gpool_block" if isinstance(block.first, PoolingConv) else "ordinary_block", "b")
        self.norm(block.pre)
        if isinstance(block.first, PoolingConv):
            self.pooling_conv(block.first)
        else:
            self.conv(block.first.weights())
        for inner in residuals(block.inner):
            self.block(inner)
        self.norm(block.mid)
        self.conv(block.last.weights())

    def model(self, student: Student) -> None:
        blocks, width, inner = student.shape
        self.words(f"kishi-b{blocks}c{width}", VERSION, PLANES, GLOBALS, *SCORE_SCALES, *[0] * 8)
        self.words("trunk", blocks, width, inner, inner - POOLED_CHANNELS, POOLED_CHANNELS, POOLED_CHANNELS, *[0] * 6)
        self.conv(student.planes.weights()[:, :PLANES])
        self.dense(student.globals)
        for block in residuals(student.blocks):
            self.block(block)
        self.norm(student.tip)

        self.words("policy")
        self.pooling_conv(student.policy)
        self.norm(student.policy_act)
        self.pointwise(student.policy_out, SOFT)
        self.dense(student.pass_hidden)
        self.relu()
        self.matrix(student.pass_out.weight[:, :SOFT])

        self.words("value")
        self.conv(student.value.weights())
        self.norm(student.value_act)
        self.dense(student.value_hidden)
        self.relu()
        self.dense(student.outcome)
        self.dense(student.score)
        self.pointwise(student.ownership, 1)

    def save(self, path: Path) -> None:
        with machine.replacing(path) as file:
            file.write(gzip.compress(self.data, compresslevel=6, mtime=0))


def export(student: Student, path: Path) -> None:
    writer = Writer()
    writer.model(student)
    writer.save(path)
