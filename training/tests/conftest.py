import os
import subprocess
from pathlib import Path

import pytest
import torch

import label
import model

torch.set_num_threads(1)


@pytest.fixture(scope="session")
def kishi(tmp_path_factory):
    """The program that $KISHI names, or else one built from this tree."""
    if "KISHI" in os.environ:
        return os.environ["KISHI"]
    path = tmp_path_factory.mktemp("bin") / "kishi"
    subprocess.run(["go", "build", "-o", path, "./cmd/kishi"], cwd=Path(__file__).parents[2], check=True)
    return str(path)


@pytest.fixture(scope="session")
def label_command(kishi, tmp_path_factory):
    """The built-in network teaches, and plays too."""
    out = tmp_path_factory.mktemp("labels")
    return [f"--kishi={kishi}", f"--teacher={model.BUILT_IN}", f"--out={out}", "--tables=3", "--batch=2", "--tests=8"]


@pytest.fixture(scope="session")
def labels(label_command):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(label, "WARM_UP", {9: 5, 19: 1, 25: 1})
        label.main([*label_command, "--seconds=0.01"])
        # However busy the machine is, there are this many to train on, and enough to judge a loss by.
        args = label.parse(label_command)
        network = model.place(model.read(model.BUILT_IN))
        labeller = label.Labeller(args, network, network)
        labeller.fill("train", 9, count=256)
        labeller.fill("test", 9, count=96)
    return args.out
