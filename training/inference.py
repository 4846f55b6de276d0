"""Runs KataGo's models in PyTorch, on boards that are padded to a square frame."""

from collections.abc import Callable
from typing import NamedTuple

import torch
import torch.nn.functional as F
from torch import Tensor

from machine import GPU
from model import PADDED_PLANES, PLANES, Block, Dense, Model, Norm, Pool

LEGAL_BIT = PLANES
IMPOSSIBLE = -1000  # a logit

# The score outputs are the mean score, its deviation, the lead, and three uncertainties.
SCORE_OUTPUTS = 6
LEAD = 2
POINTS_PER_UNIT = 20


class Outputs(NamedTuple):
    """What a network says of each position of a batch, for the side to move."""

    policy: Tensor  # log probabilities, as (position, head, move); the last move is the pass
    outcome: Tensor  # logits of a win, a loss and no result
    score: Tensor
    ownership: Tensor  # before its tanh


type Network = Callable[[Tensor, Tensor], Outputs]  # of the points' words and the global inputs


def lead(score: Tensor) -> Tensor:
    """Returns the lead, in points."""
    return POINTS_PER_UNIT * score[:, LEAD]


def unpack(words: Tensor, dtype: torch.dtype) -> Tensor:
    """Turns a word of bits for each point into planes, channels last."""
    side = round(words.shape[1] ** 0.5)
    bits = torch.arange(PADDED_PLANES, device=words.device, dtype=torch.int32)
    planes = ((words & (1 << PLANES) - 1)[:, :, None] >> bits) & 1
    return planes.to(dtype).view(-1, side, side, PADDED_PLANES).permute(0, 3, 1, 2)


def global_pool(x: Tensor, mask: Tensor, for_value: bool = False) -> Tensor:
    """KataGo's global pooling: the mean, the mean scaled by the board's size, and the maximum or a second scaling."""
    area = mask.sum((2, 3), dtype=torch.float32)
    mean = x.sum((2, 3), dtype=torch.float32) / area
    size = (area.sqrt() - 14) / 10
    # Compiled in bfloat16, `amax` in place of `max` makes the training diverge at once.
    third = mean * (size * size - 0.1) if for_value else (x + (mask - 1)).flatten(2).max(2).values.float()
    return torch.cat([mean, mean * size, third], 1)


def legal_log_softmax(logits: Tensor, words: Tensor) -> Tensor:
    legal = F.pad((words >> LEGAL_BIT) & 1, (0, 1), value=1).bool()
    return logits.masked_fill(~legal[:, None], IMPOSSIBLE).log_softmax(2)


def conv(x: Tensor, weights: Tensor) -> Tensor:
    return F.conv2d(x, weights, padding=weights.shape[2] // 2)


def add_bias(x: Tensor, bias: Tensor) -> Tensor:
    """Adds a bias for each position and channel to every point."""
    return x + bias.to(x.dtype)[:, :, None, None]


def activate(x: Tensor, scale: Tensor, bias: Tensor, mask: Tensor, mish: bool) -> Tensor:
    y = x.float() * scale + bias
    if mish:  # y * tanh(softplus(y)), with one exponential
        e = y.clamp_max(20).exp()
        n = e * (e + 2)
        return (y * n / (n + 2) * mask).to(x.dtype)
    return (y.relu() * mask).to(x.dtype)


def add_activate(
    x: Tensor, residual: Tensor, scale: Tensor, bias: Tensor, mask: Tensor, mish: bool
) -> tuple[Tensor, Tensor]:
    x = x + residual
    return x, activate(x, scale, bias, mask, mish)


def dense(x: Tensor, layer: Dense) -> Tensor:
    x = x @ layer["matrix"] + layer["bias"]
    if "mish" not in layer:
        return x
    return F.mish(x) if layer["mish"] else x.relu()


if GPU:
    torch._dynamo.config.recompile_limit = 256
fused_activate = torch.compile(activate, dynamic=False) if GPU else activate
fused_add_activate = torch.compile(add_activate, dynamic=False) if GPU else add_activate


class Layers:
    """The layers that need a batch's mask of the board. Fused ones are compiled for each shape on a GPU."""

    def __init__(self, mask: Tensor, fused: bool) -> None:
        self.mask = mask
        self.activate = fused_activate if fused else activate
        self.add_activate = fused_add_activate if fused else add_activate

    def norm(self, x: Tensor, norm: Norm) -> Tensor:
        return self.activate(x, norm["scale"], norm["bias"], self.mask, norm["mish"])

    def pooling_conv(self, x: Tensor, weights: Tensor, pool: Pool) -> tuple[Tensor, Tensor]:
        """Returns a convolution with its bias from global pooling, and the pooled features."""
        pooled = global_pool(self.norm(conv(x, pool["conv"]), pool["norm"]), self.mask)
        return add_bias(conv(x, weights), pooled @ pool["to_bias"]), pooled

    def stack(self, x: Tensor, blocks: list[Block], after: Norm) -> Tensor:
        """Runs blocks and the norm after them. Each residual sum is fused with the norm that follows it."""
        h = self.norm(x, blocks[0]["pre"])
        following = [block["pre"] for block in blocks[1:]] + [after]
        for block, norm in zip(blocks, following, strict=True):
            h = self.pooling_conv(h, block["first"], block["pool"])[0] if block["pool"] else conv(h, block["first"])
            h = self.stack(h, block["inner"], block["mid"]) if block["inner"] else self.norm(h, block["mid"])
            x, h = self.add_activate(x, conv(h, block["last"]), norm["scale"], norm["bias"], self.mask, norm["mish"])
        return h


def run(model: Model, words: Tensor, globals_: Tensor, fused: bool = True) -> Outputs:
    """Gives two policies, plain and optimistic, and every score. An old model repeats its policy and has zeros."""
    planes = unpack(words, model["planes"].dtype)
    mask = planes[:, :1].contiguous()
    x = add_bias(conv(planes, model["planes"]), globals_ @ model["globals"])
    trunk = Layers(mask, fused).stack(x, model["blocks"], model["tip"])
    heads = Layers(mask, fused=False)

    policy = model["policy"]
    h, pooled = heads.pooling_conv(trunk, policy["first"], policy["pool"])
    points = conv(heads.norm(h, policy["mid"]), policy["last"]).flatten(2).float()
    if policy["pass_hidden"]:
        pooled = dense(pooled, policy["pass_hidden"])
    passes = pooled @ policy["pass_out"]
    logits = torch.cat([points, passes[:, :, None]], 2)[:, :2]

    value = model["value"]
    features = heads.norm(conv(trunk, value["first"]), value["norm"])
    hidden = dense(global_pool(features, mask, for_value=True), value["hidden"])
    score = dense(hidden, value["score"])
    return Outputs(
        policy=legal_log_softmax(logits, words).expand(-1, 2, -1),
        outcome=dense(hidden, value["outcome"]),
        score=F.pad(score, (0, SCORE_OUTPUTS - score.shape[1])),
        ownership=conv(features, value["ownership"]).flatten(1).float(),
    )
