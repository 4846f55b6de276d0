"""Trains the masters' policy head on professionals' moves, with the built-in network's trunk frozen.

Kishi runs the trunk, in int8, and computes the head's other inputs. Repeat the command to resume it.
"""

import argparse
import itertools
from collections.abc import Iterable
from pathlib import Path

import torch
import torch.nn.functional as F
from torch import Tensor, nn

import examples
import export
import inference
import machine
from examples import HEAD_VERSION, POINTS, SIZE, Batch, Header
from machine import TRAINING_DTYPE, InputError
from muon import Muon
from student import BiasedReLU, Conv, Dense, PoolingConv, Residual, residuals

WIDTH = 64
INNER = 32

CHUNK = 32  # positions of a pass through the head, whose activations then stay in the cache
CHUNKS_PER_STEP = 4
BATCH = CHUNK * CHUNKS_PER_STEP
MUON_RATE = 0.014
ADAM_RATE = 0.004
WARM_UP = 10  # steps
SHUFFLE_BUFFER = 12288  # examples, of about 60 games; 2.2 GB
WHITENING_SAMPLE = 600  # examples
WHITENING_DAMPING = 0.1
STEPS_PER_SAVE = 200


def whitening(batch: Batch, header: Header) -> Tensor:
    """Returns the ZCA matrix of the inputs, which are correlated and of all scales.

    Half of the weight goes to the points that the policy favours, since those decide the loss.
    """
    x = batch.rows.flatten(0, 1).float()
    weights = 1 / POINTS + x[:, header.column("policy"), None]
    moments = (x * weights).T @ x / weights.sum()
    scales = (moments.diag() + 1e-3).rsqrt()
    values, vectors = torch.linalg.eigh((moments * scales * scales[:, None]).double())
    rotation: Tensor = (vectors * (values + WHITENING_DAMPING).rsqrt()) @ vectors.T
    return rotation.float() * scales


class Head(nn.Module):
    """Its logits are the network's log policy plus a correction, so that it starts as good as the network."""

    whitening: Tensor

    def __init__(self, header: Header) -> None:
        super().__init__()
        self.header = header
        self.register_buffer("whitening", torch.eye(header.width))
        self.first = Conv(header.width, WIDTH, 1, gain=0.7)
        pooling = Residual(WIDTH, PoolingConv(WIDTH, INNER, 1), [], Conv(INNER, WIDTH, 3, gain=0.5))
        ordinary = Residual(WIDTH, Conv(WIDTH, INNER, 3), [], Conv(INNER, WIDTH, 3, gain=0.5))
        self.blocks = nn.ModuleList([pooling, ordinary])
        self.tip = BiasedReLU(WIDTH)
        self.last = Dense(WIDTH, 1, gain=0.05, biased=False)

    def first_weights(self) -> Tensor:
        """Folds the whitening into the first convolution, where it costs nothing."""
        return (self.first.weights().flatten(1) @ self.whitening)[:, :, None, None]

    def forward(self, rows: Tensor, dtype: torch.dtype = TRAINING_DTYPE) -> Tensor:
        planes = rows.to(dtype).view(len(rows), SIZE, SIZE, -1).permute(0, 3, 1, 2)
        mask = torch.ones(1, 1, SIZE, SIZE, dtype=dtype)
        x = inference.conv(planes, self.first_weights().to(dtype))
        for block in self.blocks:
            x = block(x, mask)
        correction = self.last.at_points(self.tip(x, mask))[:, 0]
        logits = rows[:, :, self.header.column("log policy")].float() + correction
        return logits.masked_fill(rows[:, :, self.header.column("legal")] == 0, inference.IMPOSSIBLE)

    def write(self, path: Path) -> None:
        """Writes the layers as KataGo's models have them, for model.ReadHead in Go."""
        writer = export.Writer()
        writer.words("kishi-head", HEAD_VERSION, self.header.trunk, self.header.width, len(self.blocks))
        writer.conv(self.first_weights())
        for block in residuals(self.blocks):
            writer.block(block)
        writer.norm(self.tip)
        writer.pointwise(self.last, 1)
        writer.save(path)


@torch.no_grad()
def measure(head: Head, positions: Iterable[Batch]) -> str:
    logits = []
    moves = []
    for chunk in itertools.batched(positions, CHUNK):
        logits.append(head(torch.cat([batch.rows for batch in chunk])))
        moves += [batch.moves for batch in chunk]
    predicted = torch.cat(logits)
    played = torch.cat(moves)
    hits = (predicted.topk(5).indices == played[:, None]).float().mean(0)
    return f"top-1 {hits[0]:.1%}, top-5 {hits.sum():.1%}, log loss {F.cross_entropy(predicted, played):.3f}"


class Trainer:
    """Muon for the convolutions and Adam for the rest, at rates that decay linearly to nothing."""

    def __init__(self, head: Head, total_steps: int) -> None:
        self.head = head
        self.total_steps = total_steps
        self.steps = 0
        self.muon = Muon([p for name, p in head.named_parameters() if name.endswith("matrix")])
        others = [p for name, p in head.named_parameters() if not name.endswith("matrix")]
        self.adam = torch.optim.Adam(others, betas=(0.9, 0.99), fused=True)

    def step(self, chunks: Iterable[Batch]) -> None:
        self.head.zero_grad()
        for chunk in chunks:
            (F.cross_entropy(self.head(chunk.rows), chunk.moves) / CHUNKS_PER_STEP).backward()
        pace = min((self.steps + 1) / WARM_UP, 1) * (1 - self.steps / self.total_steps)
        self.adam.param_groups[0]["lr"] = ADAM_RATE * pace
        self.adam.step()
        self.muon.step(torch.tensor(MUON_RATE * pace))
        self.steps += 1

    def save(self, path: Path) -> None:
        contents = {
            "header": self.head.header._asdict(),
            "steps": self.steps,
            "head": self.head.state_dict(),
            "muon": self.muon.momenta,
            "adam": self.adam.state_dict(),
        }
        machine.save(path, "head checkpoint", contents)


def train(args: argparse.Namespace) -> None:
    checkpoint = Path(f"{args.out}.pt")
    total_steps = args.examples // BATCH
    saved = machine.load(checkpoint, "head checkpoint") if checkpoint.exists() else None
    steps = saved["steps"] if saved else 0
    if steps >= total_steps:
        print(f"{checkpoint} has finished")
        return

    # A resumed run draws its games afresh.
    torch.manual_seed(args.seed + steps)
    with examples.open_stream(args.kishi, args.seed + steps, args.records) as stream:
        head = Head(stream.header)
        trainer = Trainer(head, total_steps)
        left = (total_steps - steps) * BATCH
        buffer = stream.read(min(SHUFFLE_BUFFER, left))
        if saved is None:
            sample = examples.select(buffer, torch.randperm(len(buffer))[:WHITENING_SAMPLE])
            head.whitening.copy_(whitening(sample, stream.header))
        elif Header(**saved["header"]) == stream.header:
            trainer.steps = steps
            head.load_state_dict(saved["head"])
            trainer.adam.load_state_dict(saved["adam"])
            trainer.muon.momenta = [momentum.clone() for momentum in saved["muon"]]
        else:
            raise InputError(f"{checkpoint} is for another network or other features; name another --out")

        chunks = stream.shuffled(buffer, left, CHUNK)
        while trainer.steps < total_steps:
            trainer.step(itertools.islice(chunks, CHUNKS_PER_STEP))
            if trainer.steps % STEPS_PER_SAVE == 0 or trainer.steps == total_steps:
                head.write(Path(f"{args.out}.bin.gz"))
                trainer.save(checkpoint)
                print(f"step {trainer.steps} of {total_steps}", flush=True)
        print(f"on {len(stream.tuning)} positions for tuning: {measure(head, stream.tuning)}")


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    add = parser.add_argument
    add("records", type=Path, nargs="+", help="the games that the built-in statistics were counted from")
    add("--kishi", default="kishi", help="the program")
    add("--out", type=Path, required=True, help="written as OUT.bin.gz, with the checkpoint in OUT.pt")
    add("--examples", type=int, default=320_000, help="moves to learn from, each once")
    add("--seed", type=int, default=1, help="of the random weights, the games and the batches")
    args = parser.parse_args(argv)
    if args.examples < BATCH:
        parser.error(f"--examples must be at least {BATCH}")
    args.out.parent.mkdir(parents=True, exist_ok=True)
    train(args)


if __name__ == "__main__":
    with machine.exit_on_bad_input():
        main()
