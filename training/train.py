"""Trains a student on the shards of label.py, with a rate that warms up and then decays linearly to nothing.

It goes on from the built-in network unless told otherwise. Repeat the command to resume it.
"""

import argparse
import math
import time
from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

import loss
import machine
import model
import report
import shards
from export import export
from machine import DEVICE, GPU, InputError
from muon import Muon
from restore import restore
from shards import Labels
from student import POOLED_CHANNELS, Shape, Student

LOSS_SHARES = {9: 0.18, 19: 0.82, 25: 0.04}
BATCH_SCALES = {9: 1 / 3, 19: 1, 25: 1 / 24}  # of --batch
CPU_CHUNK = 6000  # points of a pass through the network, whose activations then stay in the cache
LEAST_PACE = 0.005
GRADIENT_CLIP = 5.0
STEPS_PER_CHECK = 20
MOST_REPORTED = 12288 if GPU else 512  # training positions

# The options that a resumed run must repeat.
SETTINGS = ("shape", "seconds", "steps", "warm_up", "batch", "optimiser", "rate", "adam_rate", "seed")


@dataclass
class Progress:
    steps: int = 0
    done: float = 0  # the share of the schedule


class Trainer:
    """The convolutions' matrices have their own optimiser and rate. The rates are tensors, which a CUDA graph reads."""

    def __init__(self, student: Student, batch: int, optimiser: str) -> None:
        self.student = student.to(DEVICE)
        self.batch = batch
        self.permutations = {frame: shards.symmetries(frame) for frame in shards.FRAMES}
        self.matrix_rate = torch.zeros((), device=DEVICE)
        self.adam_rate = torch.zeros((), device=DEVICE)
        matrices: list[Tensor] = [p for name, p in student.named_parameters() if name.endswith("matrix")]
        others = [p for name, p in student.named_parameters() if not name.endswith("matrix")]
        self.adam = torch.optim.AdamW(
            others, self.adam_rate, betas=(0.9, 0.99), weight_decay=0.002, fused=GPU, capturable=GPU
        )
        self.muon = Muon(matrices if optimiser == "muon" else [])
        if optimiser == "adam":
            self.adam.add_param_group({"params": matrices, "lr": self.matrix_rate})

        def batch_loss(labels: Labels) -> Tensor:
            return loss.total(student(labels.words, labels.globals), labels)

        self.loss = torch.compile(batch_loss, dynamic=False) if GPU else batch_loss

    def find_gradients(self, data: dict[int, Labels]) -> None:
        self.student.zero_grad()
        for frame, labels in data.items():
            size = max(round(self.batch * BATCH_SCALES[frame]), 1)
            chunks = 1 if GPU else math.ceil(size * frame * frame / CPU_CHUNK)
            for _ in range(chunks):
                batch = shards.draw(labels, self.permutations[frame], math.ceil(size / chunks))
                (LOSS_SHARES[frame] / chunks * self.loss(batch)).backward()

    def step(self, data: dict[int, Labels]) -> None:
        self.find_gradients(data)
        torch.nn.utils.clip_grad_norm_(self.student.parameters(), GRADIENT_CLIP)
        self.adam.step()
        self.muon.step(self.matrix_rate)

    def check(self) -> None:
        if not self.student.tip.bias.isfinite().all():
            raise InputError("the training has diverged; start it again under another --out, at a lower --rate")

    def state(self) -> dict[str, Any]:
        return {
            "student": self.student.state_dict(),
            "muon": self.muon.momenta,
            "adam": self.adam.state_dict()["state"],
        }

    def load_state(self, state: dict[str, Any]) -> None:
        self.student.load_state_dict(state["student"])
        for momentum, saved in zip(self.muon.momenta, state["muon"], strict=True):
            momentum.copy_(saved)
        self.adam.load_state_dict(self.adam.state_dict() | {"state": state["adam"]})
        for group, rate in zip(self.adam.param_groups, (self.adam_rate, self.matrix_rate), strict=False):
            group["lr"] = rate  # loading left it a copy


def as_graph(step: Callable[[], None]) -> Callable[[], None]:
    """Records a step as one CUDA graph: launching its kernels one by one takes as long as running them."""
    if not GPU:
        return step
    side = torch.cuda.Stream()
    side.wait_stream(torch.cuda.current_stream())
    with torch.cuda.stream(side):
        for _ in range(3):
            step()
    torch.cuda.current_stream().wait_stream(side)
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        step()
    return graph.replay


class Run:
    """A training run, kept in OUT.pt."""

    def __init__(self, args: argparse.Namespace) -> None:
        self.args = args
        self.path = Path(f"{args.out}.pt")
        self.settings = {name: getattr(args, name) for name in SETTINGS}
        self.progress = Progress()
        torch.manual_seed(args.seed)
        if not self.path.exists():
            student = Student(Shape(*args.shape)) if args.shape else restore(args.start)
            self.trainer = Trainer(student, args.batch, args.optimiser)
            return
        saved = machine.load(self.path, "checkpoint")
        if saved["settings"] != self.settings:
            raise InputError(f"{self.path} is a run with {saved['settings']}; repeat those, or name another --out")
        self.progress = Progress(**saved["progress"])
        self.trainer = Trainer(Student(Shape(*saved["shape"])), args.batch, args.optimiser)
        self.trainer.load_state(saved["trainer"])
        torch.set_rng_state(saved["random"].clone())
        torch.cuda.manual_seed(args.seed + self.progress.steps)

    def save(self) -> None:
        self.trainer.check()
        export(self.trainer.student, Path(f"{self.args.out}.bin.gz"))
        contents = {
            "settings": self.settings,
            "progress": asdict(self.progress),
            "shape": list(self.trainer.student.shape),
            "trainer": self.trainer.state(),
            "random": torch.get_rng_state(),
        }
        machine.save(self.path, "checkpoint", contents)

    def report(self, split: str, data: dict[int, Labels]) -> None:
        for frame, labels in data.items():
            title = f"step {self.progress.steps}, {split} frame {frame}"
            report.show(title, report.measure(self.trainer.student, labels))

    def train(self, data: dict[int, Labels], tests: dict[int, Labels]) -> None:
        args = self.args
        progress = self.progress
        step = as_graph(lambda: self.trainer.step(data))
        began = time.time()
        saved_at = began
        done_before = progress.done
        seconds_left = max(min((1 - done_before) * args.seconds, args.deadline - began), 1e-9)
        while progress.done < 1:
            pace = min((progress.steps + 1) / args.warm_up, 1) * max(1 - progress.done, LEAST_PACE)
            self.trainer.matrix_rate.fill_(args.rate * pace)
            self.trainer.adam_rate.fill_(args.adam_rate * pace)
            step()
            progress.steps += 1
            if progress.steps % STEPS_PER_CHECK == 0:
                self.trainer.check()  # which also waits for a GPU to catch up with the clock
            if args.steps:
                progress.done = progress.steps / args.steps
            else:
                progress.done = done_before + (1 - done_before) * (time.time() - began) / seconds_left
            if progress.done >= 1 or time.time() - saved_at >= args.save_every:
                self.save()
                self.report("test", tests)
                saved_at = time.time()


def wait_until(ready: Callable[[], object]) -> None:
    while not ready():
        time.sleep(0.2)


def parse(argv: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    add = parser.add_argument
    add("--data", type=Path, required=True, help="the folder of shards")
    add("--out", type=Path, required=True, help="written as OUT.bin.gz, with the checkpoint in OUT.pt")
    add("--wait", action="store_true", help="compile while the labeller works, and train once it has finished")
    origin = parser.add_mutually_exclusive_group().add_argument
    origin("--start", type=Path, default=model.BUILT_IN, help="the export of a student to go on from")
    origin("--shape", type=int, nargs=3, metavar=("BLOCKS", "WIDTH", "INNER"), help="start from random weights")
    length = parser.add_mutually_exclusive_group().add_argument
    length("--seconds", type=float, default=1100, help="the length of the schedule")
    length("--steps", type=int, help="its length in steps instead")
    add("--deadline", type=float, default=math.inf, help="a Unix time; the decay over --seconds hurries to end by it")
    add("--warm-up", type=int, default=150, help="steps")
    add("--batch", type=int, default=768, help="positions in the frame of 19; the others have fewer")
    add("--optimiser", choices=("muon", "adam"), default="muon", help="of the matrices; adam suits small batches")
    add("--rate", type=float, default=0.005, help="the matrices' peak; adam needs about 0.00003")
    add("--adam-rate", type=float, default=0.002, help="the peak for the other weights, which always use AdamW")
    add("--save-every", type=float, default=120 if GPU else 300, help="seconds")
    add("--seed", type=int, default=1, help="of the random weights and the batches")
    args = parser.parse_args(argv)
    if min(args.seconds, args.warm_up, args.batch) <= 0 or (args.steps is not None and args.steps <= 0):
        parser.error("--seconds, --steps, --warm-up and --batch must be positive")
    if args.shape and (min(args.shape) < 1 or args.shape[2] <= POOLED_CHANNELS):
        parser.error(f"--shape must be positive, with INNER above {POOLED_CHANNELS}")
    return args


def main(argv: list[str] | None = None) -> None:
    args = parse(argv)
    torch.backends.cudnn.benchmark = True
    args.out.parent.mkdir(parents=True, exist_ok=True)
    run = Run(args)
    if run.progress.done >= 1:
        print(f"{run.path} has finished; to train on, give --start {args.out}.bin.gz and another --out")
        return
    if args.wait:
        wait_until(lambda: shards.paths(args.data, "train"))  # the test shards come first
    tests = shards.load(args.data, "test")
    if GPU:
        run.trainer.find_gradients(tests)  # to compile; nothing is learned from them
    if args.wait:
        wait_until((args.data / shards.DONE).exists)
    data = shards.load(args.data, "train")
    print("positions by frame:", {frame: labels.size for frame, labels in data.items()}, flush=True)
    run.report("test", tests)
    run.train(data, tests)
    run.report("train", {frame: x.rows(slice(None, None, x.size // MOST_REPORTED + 1)) for frame, x in data.items()})


if __name__ == "__main__":
    with machine.exit_on_bad_input():
        main()
