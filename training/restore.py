"""Rebuilds a student from its export, so that training can go on from the built-in network itself."""

from pathlib import Path

import torch
from torch import Tensor

import model
from machine import InputError
from student import (
    PLAIN,
    ROW_NORM,
    SOFT,
    SOFT_TEMPERATURE,
    BiasedReLU,
    Conv,
    Dense,
    PoolingConv,
    Residual,
    Shape,
    Student,
    residuals,
)


def assign(parameter: Tensor, value: Tensor) -> None:
    if parameter.shape != value.shape:
        raise ValueError("a layer has another shape")
    parameter.copy_(value)


def restore_conv(conv: Conv, weights: Tensor) -> None:
    """The file has only the product of matrix and gain. Rows of equal norm are near what training leaves."""
    rows = weights.permute(0, 2, 3, 1).flatten(1)
    gain = rows.norm(dim=1, keepdim=True) / ROW_NORM
    assign(conv.gain, gain)
    # A dead channel gets a random row, with no gain.
    dead = gain == 0
    assign(conv.matrix, rows / gain.masked_fill(dead, 1))
    fresh = torch.nn.functional.normalize(torch.randn_like(conv.matrix)) * ROW_NORM
    conv.matrix.add_(fresh * dead)


def restore_norm(act: BiasedReLU, norm: model.Norm) -> None:
    if norm["mish"] or (norm["scale"] != 1).any():
        raise ValueError("it has batch norms or Mish")
    assign(act.bias, norm["bias"].flatten())


def restore_dense(dense: Dense, layer: model.Dense) -> None:
    assert dense.bias is not None
    assign(dense.weight, layer["matrix"])
    assign(dense.bias, layer["bias"])


def restore_pooling_conv(layer: PoolingConv, weights: Tensor, pool: model.Pool | None) -> None:
    if pool is None:
        raise ValueError("a block lacks its pooling")
    restore_conv(layer.conv, torch.cat([weights, pool["conv"]]))
    restore_norm(layer.act, pool["norm"])
    assign(layer.to_bias.weight, pool["to_bias"])


def restore_block(block: Residual, saved: model.Block) -> None:
    restore_norm(block.pre, saved["pre"])
    if isinstance(block.first, PoolingConv):
        restore_pooling_conv(block.first, saved["first"], saved["pool"])
    else:
        restore_conv(block.first, saved["first"])
    for inner, saved_inner in zip(residuals(block.inner), saved["inner"], strict=True):
        restore_block(inner, saved_inner)
    restore_norm(block.mid, saved["mid"])
    restore_conv(block.last, saved["last"])


def restore_policies(dense: Dense, matrix: Tensor) -> None:
    """The export lacks the soft head. It starts as the plain one at its temperature, which is what it is to learn."""
    assign(dense.weight[:, :SOFT], matrix)
    assign(dense.weight[:, SOFT], matrix[:, PLAIN] / SOFT_TEMPERATURE)


@torch.no_grad()
def rebuild(saved: model.Model) -> Student:
    policy = saved["policy"]
    value = saved["value"]
    if not saved["blocks"] or policy["pass_hidden"] is None:
        raise ValueError("it is of an older design")
    student = Student(Shape(len(saved["blocks"]), len(saved["planes"]), len(saved["blocks"][0]["first"])))
    restore_conv(student.planes, saved["planes"])
    assign(student.globals.weight, saved["globals"])
    for block, saved_block in zip(residuals(student.blocks), saved["blocks"], strict=True):
        restore_block(block, saved_block)
    restore_norm(student.tip, saved["tip"])

    restore_pooling_conv(student.policy, policy["first"], policy["pool"])
    restore_norm(student.policy_act, policy["mid"])
    restore_policies(student.policy_out, policy["last"].flatten(1).T)
    restore_dense(student.pass_hidden, policy["pass_hidden"])
    restore_policies(student.pass_out, policy["pass_out"])

    restore_conv(student.value, value["first"])
    restore_norm(student.value_act, value["norm"])
    restore_dense(student.value_hidden, value["hidden"])
    restore_dense(student.outcome, value["outcome"])
    restore_dense(student.score, value["score"])
    assign(student.ownership.weight[:, 0], value["ownership"].flatten())
    return student


def restore(path: Path) -> Student:
    try:
        return rebuild(model.read(path))
    except ValueError as error:
        raise InputError(f"{path} is not the export of a student: {error}") from error
