"""The network that is trained: nested bottleneck blocks, ReLU, and no batch statistics.

Each convolution is a matrix of fixed norm times a gain for each output, so a learning rate
is the share of the matrix that a step changes.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn

import inference
from inference import Outputs, add_bias, global_pool
from machine import TRAINING_DTYPE
from model import GLOBALS, PADDED_PLANES

POOLED_CHANNELS = 32
POLICY_CHANNELS = 32
VALUE_CHANNELS = 64
VALUE_HIDDEN = 128
PADDED_OUTPUTS = 8  # tensor cores want a multiple of 8
ROW_NORM = 2**0.5  # the root mean square of the norms of a matrix's rows

# The policy heads. The soft one learns the teacher's policy at a higher temperature,
# which teaches the order of the unlikely moves. It is not exported.
PLAIN, OPTIMISTIC, SOFT = range(3)
SOFT_TEMPERATURE = 3


class Shape(NamedTuple):
    blocks: int
    width: int
    inner: int  # the width of the bottlenecks


class Conv(nn.Module):
    def __init__(self, inputs: int, outputs: int, size: int, gain: float = 1.0) -> None:
        super().__init__()
        self.shape = outputs, size, size, inputs
        w = torch.randn(self.shape)
        self.matrix = nn.Parameter((w / w.norm() * ROW_NORM * outputs**0.5).flatten(1))
        self.gain = nn.Parameter(torch.full((outputs, 1), gain))

    def weights(self) -> Tensor:
        return (self.matrix * self.gain).view(self.shape).permute(0, 3, 1, 2)

    def forward(self, x: Tensor) -> Tensor:
        return inference.conv(x, self.weights().to(x.dtype))


class BiasedReLU(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.bias = nn.Parameter(torch.zeros(width))

    def forward(self, x: Tensor, mask: Tensor) -> Tensor:
        return (x + self.bias.to(x.dtype)[:, None, None]).relu() * mask


class Dense(nn.Module):
    def __init__(self, inputs: int, outputs: int, gain: float = 1.0, biased: bool = True) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.randn(inputs, outputs) * gain / inputs**0.5)
        self.bias = nn.Parameter(torch.zeros(outputs)) if biased else None

    def forward(self, x: Tensor) -> Tensor:
        return x @ self.weight if self.bias is None else x @ self.weight + self.bias

    def at_points(self, x: Tensor) -> Tensor:
        """Applies the layer as a 1x1 convolution, and returns (position, output, point)."""
        return (x.flatten(2).transpose(1, 2) @ self.weight.to(x.dtype)).float().transpose(1, 2)


class PoolingConv(nn.Module):
    """A convolution whose last channels are pooled into a bias for the others. It returns those pooled features too."""

    def __init__(self, inputs: int, outputs: int, size: int) -> None:
        super().__init__()
        self.outputs = outputs
        self.conv = Conv(inputs, outputs + POOLED_CHANNELS, size)
        self.act = BiasedReLU(POOLED_CHANNELS)
        self.to_bias = Dense(3 * POOLED_CHANNELS, outputs, gain=0.2, biased=False)

    def forward(self, x: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        x = self.conv(x)
        pooled = global_pool(self.act(x[:, self.outputs :], mask), mask)
        return add_bias(x[:, : self.outputs], self.to_bias(pooled)), pooled


class Residual(nn.Module):
    """A residual block, with any number of others nested between its two convolutions."""

    def __init__(self, width: int, first: Conv | PoolingConv, inner: list["Residual"], last: Conv) -> None:
        super().__init__()
        self.pre = BiasedReLU(width)
        self.first = first
        self.inner = nn.ModuleList(inner)
        self.mid = BiasedReLU(last.shape[3])
        self.last = last

    def forward(self, x: Tensor, mask: Tensor) -> Tensor:
        h = self.pre(x, mask)
        h = self.first(h, mask)[0] if isinstance(self.first, PoolingConv) else self.first(h)
        for block in self.inner:
            h = block(h, mask)
        residual: Tensor = self.last(self.mid(h, mask))
        return x + residual


def residuals(modules: nn.ModuleList) -> list[Residual]:
    return [module for module in modules if isinstance(module, Residual)]


def ordinary_block(width: int, pools: bool) -> Residual:
    middle = width - POOLED_CHANNELS if pools else width
    first = PoolingConv(width, middle, 3) if pools else Conv(width, middle, 3)
    return Residual(width, first, [], Conv(middle, width, 3, gain=0.5))


def nested_bottleneck(shape: Shape, pools: bool) -> Residual:
    inner = [ordinary_block(shape.inner, pools), ordinary_block(shape.inner, pools=False)]
    return Residual(shape.width, Conv(shape.width, shape.inner, 1), inner, Conv(shape.inner, shape.width, 1, gain=0.35))


class Student(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.shape = shape
        self.planes = Conv(PADDED_PLANES, shape.width, 3, gain=1.5)
        self.globals = Dense(GLOBALS, shape.width, gain=0.5, biased=False)
        self.blocks = nn.ModuleList(nested_bottleneck(shape, pools=i % 2 == 1) for i in range(shape.blocks))
        self.tip = BiasedReLU(shape.width)

        self.policy = PoolingConv(shape.width, POLICY_CHANNELS, 1)
        self.policy_act = BiasedReLU(POLICY_CHANNELS)
        self.policy_out = Dense(POLICY_CHANNELS, PADDED_OUTPUTS, gain=0.3, biased=False)
        self.pass_hidden = Dense(3 * POOLED_CHANNELS, POLICY_CHANNELS)
        self.pass_out = Dense(POLICY_CHANNELS, PADDED_OUTPUTS, gain=0.3, biased=False)

        self.value = Conv(shape.width, VALUE_CHANNELS, 1)
        self.value_act = BiasedReLU(VALUE_CHANNELS)
        self.ownership = Dense(VALUE_CHANNELS, PADDED_OUTPUTS, gain=0.2, biased=False)
        self.value_hidden = Dense(3 * VALUE_CHANNELS, VALUE_HIDDEN)
        self.outcome = Dense(VALUE_HIDDEN, 3, gain=0.2)
        self.score = Dense(VALUE_HIDDEN, inference.SCORE_OUTPUTS, gain=0.2)

    def forward(self, words: Tensor, globals_: Tensor, dtype: torch.dtype = TRAINING_DTYPE) -> Outputs:
        planes = inference.unpack(words, dtype)
        mask = planes[:, :1]
        x = add_bias(self.planes(planes), self.globals(globals_))
        for block in self.blocks:
            x = block(x, mask)
        x = self.tip(x, mask)

        h, pooled = self.policy(x, mask)
        points = self.policy_out.at_points(self.policy_act(h, mask))
        passes = self.pass_out(self.pass_hidden(pooled).relu())
        logits = torch.cat([points, passes[:, :, None]], 2)

        features = self.value_act(self.value(x), mask)
        hidden = self.value_hidden(global_pool(features, mask, for_value=True)).relu()
        return Outputs(
            policy=inference.legal_log_softmax(logits[:, : SOFT + 1], words),
            outcome=self.outcome(hidden),
            score=self.score(hidden),
            ownership=self.ownership.at_points(features)[:, 0],
        )
