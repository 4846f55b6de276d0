"""Reports how far networks are from the teacher on the test positions, in all and in each scenario."""

import argparse
from functools import partial
from pathlib import Path

import torch
from torch import Tensor

import inference
import loss
import machine
import model
import shards
from inference import Network
from shards import Labels

BATCH = 512 if machine.GPU else 8


@torch.no_grad()
def measure(network: Network, data: Labels) -> dict[str, Tensor]:
    """Returns each position's losses, whether its best move is the teacher's, and its lead's error in points."""
    parts = []
    for batch in data.batches(BATCH):
        out = network(batch.words, batch.globals)
        same_move = out.policy[:, 0].argmax(1) == batch.policy[:, 0].argmax(1)
        points = inference.lead(out.score - batch.score).abs()
        parts.append(loss.terms(out, batch) | {"same_move": same_move.float(), "points": points})
    return {name: torch.cat([part[name] for part in parts]) for name in parts[0]}


def show(title: str, measures: dict[str, Tensor]) -> None:
    means = (f"{name} {float(x.mean()):.4f}" for name, x in measures.items())
    print(f"{title} ({len(measures['policy'])} positions):", *means, flush=True)


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("networks", type=Path, nargs="*", default=[model.BUILT_IN], help="default: the built-in one")
    parser.add_argument("--data", type=Path, required=True, help="the folder of shards")
    args = parser.parse_args(argv)
    tests = shards.load(args.data, "test")
    scenarios = shards.read(shards.paths(args.data, "test")[0]).scenarios
    for path in args.networks:
        network = partial(inference.run, model.place(model.read(path)), fused=False)
        for frame, data in tests.items():
            measures = measure(network, data)
            show(f"{path.name}, frame {frame}", measures)
            for index, scenario in enumerate(scenarios):
                chosen = data.scenario == index
                if chosen.any():
                    show(f"  {scenario}", {name: x[chosen] for name, x in measures.items()})


if __name__ == "__main__":
    with machine.exit_on_bad_input():
        main()
