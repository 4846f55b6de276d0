"""Plays games with a small network, the actor, and has a large one, the teacher, label some of their positions.

Repeat the command to resume it, or give another --seed to add more.
"""

import argparse
import math
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

import inference
import machine
import model
import positions
import shards
from machine import GPU
from model import Model
from positions import Positions, Tables
from shards import Labels, Shard

TIME_SHARES = {9: 0.08, 19: 0.88, 25: 0.04}
BATCH_SCALES = {9: 4, 19: 1, 25: 0.25}  # of --tables and --batch
BATCHES_PER_SHARD = 200 if GPU else 50
# Rounds without labels, in which the games get under way. A long run on a GPU has no need of them.
WARM_UP = {9: 50, 19: 120, 25: 200}
BRIEF_WARM_UP = 4


def teach(teacher: Model, batch: Positions) -> Labels:
    out = inference.run(teacher, batch.words, batch.globals)
    out.outcome[:, 2] += inference.IMPOSSIBLE * (1 - batch.may_cycle)
    return Labels(
        words=batch.words.contiguous(),
        globals=batch.globals.contiguous(),
        scenario=batch.scenario,
        policy=out.policy.half(),
        outcome=out.outcome.softmax(1),
        score=out.score,
        ownership=out.ownership.tanh().half(),
    )


def act(actor: Model, batch: Positions) -> Tensor:
    """Returns a move for each position, sampled at its temperature by the Gumbel-max trick, and the lead."""
    out = inference.run(actor, batch.words, batch.globals)
    policy = out.policy[:, 0]
    gumbel = -torch.empty_like(policy).exponential_().clamp_min(1e-20).log()
    moves = (policy / batch.temperature[:, None] + gumbel).argmax(1)
    return torch.stack([moves.float(), inference.lead(out.score)], 1)


def play(tables: Tables, actor: Model, teacher: Model, batch: int, warm_up: int) -> Iterator[Labels]:
    """Yields batches of labels for ever."""
    waiting = np.empty((0, tables.columns), np.int32)
    replies = torch.empty(tables.count, 2, pin_memory=GPU)
    while True:
        records = tables.read()
        replies.copy_(act(actor, positions.upload(records)), non_blocking=True)
        moved = torch.cuda.current_stream().record_event() if GPU else None
        warm_up -= 1
        if warm_up < 0:
            waiting = np.concatenate([waiting, positions.to_label(records)])
        # The teacher's work is queued now, so that a GPU does it while the games move on.
        while len(waiting) >= batch:
            yield teach(teacher, positions.upload(waiting[:batch]))
            waiting = waiting[batch:]
        if moved is not None:
            moved.synchronize()
        tables.reply(replies)


def save(path: Path, batches: list[Labels], scenarios: list[str], seconds: float) -> None:
    labels = shards.concatenate(batches)
    outputs = labels.policy, labels.outcome, labels.score, labels.ownership
    finite = torch.stack([x.flatten(1).isfinite().all(1) for x in outputs]).all(0)  # float16 can overflow
    shards.write(path, Shard(labels.rows(finite).to("cpu"), scenarios, seconds))
    print(f"{path}: {int(finite.sum())} of {labels.size} positions", flush=True)


@dataclass
class Labeller:
    args: argparse.Namespace
    actor: Model
    teacher: Model

    def fill(self, split: str, frame: int, seconds: float = math.inf, count: float = math.inf) -> None:
        """Labels until the split's shards have taken so long or hold so many. All seeds share one test set."""
        args = self.args
        testing = split == "test"
        for path in shards.paths(args.out, split, frame, "*" if testing else args.seed):
            shard = shards.read(path)
            seconds -= shard.seconds
            count -= shard.labels.size
        if seconds <= 0 or count <= 0:
            return
        own = shards.paths(args.out, split, frame, args.seed)
        number = max((int(path.stem.rpartition("-")[2]) + 1 for path in own), default=0)
        seed = args.seed << 32 | number  # a resumed run plays new games
        torch.manual_seed(seed)
        table_count = math.ceil(args.tables * BATCH_SCALES[frame])
        batch = math.ceil(args.batch * BATCH_SCALES[frame])
        warm_up = BRIEF_WARM_UP if GPU and not testing else WARM_UP[frame]

        with (
            positions.open_tables(args.kishi, frame, table_count, seed, testing, args.records) as tables,
            ThreadPoolExecutor(1) as writer,
        ):
            batches = []
            began = None  # after the first batch, which a GPU compiles for
            saving = None
            for labels in play(tables, self.actor, self.teacher, batch, warm_up):
                batches.append(labels)
                count -= labels.size
                began = began or time.monotonic()
                spent = time.monotonic() - began
                finished = spent >= seconds or count <= 0
                if finished or len(batches) == BATCHES_PER_SHARD:
                    if saving is not None:
                        saving.result()
                    path = shards.path_of(args.out, split, frame, args.seed, number)
                    saving = writer.submit(save, path, batches, tables.scenarios, spent)
                    if finished:
                        saving.result()
                        return
                    batches = []
                    number += 1
                    seconds -= spent
                    began += spent


def parse(argv: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    add = parser.add_argument
    add("records", type=Path, nargs="*", help="games to branch off from: records, folders or archives")
    add("--teacher", type=Path, required=True, help="a .bin.gz, or a .pt of model.py")
    add("--out", type=Path, required=True, help="the folder of shards")
    add("--actor", type=Path, default=model.BUILT_IN, help="the network that plays")
    add("--kishi", default="kishi", help="the program")
    add("--seconds", type=float, default=800, help="to spend on training positions")
    add("--tests", type=int, default=12288 if GPU else 512, help="test positions in each frame")
    add("--frames", type=int, nargs="+", choices=shards.FRAMES, default=shards.FRAMES, help="to label")
    add("--tables", type=int, default=4096 if GPU else 64, help="games at once, in the frame of 19")
    add("--batch", type=int, default=512 if GPU else 4, help="of the teacher, likewise")
    add("--seed", type=int, default=1, help="another adds other games to the folder")
    args = parser.parse_args(argv)
    if min(args.tables, args.batch, args.tests) < 1 or not 0 <= args.seed < 1 << 31:
        parser.error("--tables, --batch and --tests must be positive, and --seed from 0 to 2^31 - 1")
    return args


@torch.no_grad()
def main(argv: list[str] | None = None) -> None:
    args = parse(argv)
    torch.backends.cudnn.benchmark = True
    args.out.mkdir(parents=True, exist_ok=True)
    (args.out / shards.DONE).unlink(missing_ok=True)
    labeller = Labeller(args, actor=model.place(model.read(args.actor)), teacher=model.place(model.read(args.teacher)))
    for frame in args.frames:
        labeller.fill("test", frame, count=args.tests)
    shares = sum(TIME_SHARES[frame] for frame in args.frames)
    for frame in args.frames:
        labeller.fill("train", frame, seconds=args.seconds * TIME_SHARES[frame] / shares)
    (args.out / shards.DONE).touch()


if __name__ == "__main__":
    with machine.exit_on_bad_input():
        main()
