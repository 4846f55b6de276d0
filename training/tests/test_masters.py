"""From `kishi go positions --masters` to a head that Kishi runs."""

import json
import random
import subprocess

import pytest
import torch
import torch.nn.functional as F

import examples
import machine
import masters
from examples import SIZE
from machine import InputError

MOVES = 12  # of a game
LETTERS = "abcdefghijklmnopqrs"


def record(points):
    moves = (f";{'BW'[i % 2]}[{LETTERS[x]}{LETTERS[y]}]" for i, (x, y) in enumerate(points))
    return f"(;SZ[19]KM[6.5]{''.join(moves)})\n"


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    """Random moves near the centre, which no network expects. The stones never touch."""
    chance = random.Random(1)
    points = [(x, y) for x in range(5, 14) for y in range(5, 14) if (x + y) % 2]
    path = tmp_path_factory.mktemp("games") / "games.sgf"
    path.write_text("".join(record(chance.sample(points, MOVES)) for _ in range(100)))
    return path


@pytest.fixture(scope="module")
def stream(kishi, games):
    with examples.open_stream(kishi, 1, [games]) as opened:
        return opened


@pytest.fixture(scope="module")
def first_game(stream):
    return examples.Batch(*(torch.cat(column) for column in zip(*stream.tuning[:MOVES], strict=True)))


@pytest.fixture(scope="module")
def head(kishi, games, stream, tmp_path_factory):
    """It is trained in two runs, of which the second resumes the first."""
    out = tmp_path_factory.mktemp("run") / "head"
    with pytest.MonkeyPatch.context() as patch:
        for name, value in {"CHUNK": 2, "BATCH": 8, "SHUFFLE_BUFFER": 32, "WARM_UP": 1, "MUON_RATE": 0.05}.items():
            patch.setattr(masters, name, value)
        for count in (64, 96):
            masters.main([f"--kishi={kishi}", f"--out={out}", f"--examples={count}", str(games)])
    saved = machine.load(out.with_suffix(".pt"), "head checkpoint")
    assert saved["steps"] == 12
    trained = masters.Head(stream.header)
    trained.load_state_dict(saved["head"])
    return trained


@torch.no_grad()
def test_training_lowers_the_loss_on_other_games(head, first_game):
    before = F.cross_entropy(masters.Head(head.header)(first_game.rows), first_game.moves)
    assert F.cross_entropy(head(first_game.rows), first_game.moves) < 0.9 * before


@torch.no_grad()
def test_kishi_predicts_a_game_as_pytorch_does(kishi, head, first_game, tmp_path):
    header = head.header
    played = first_game.rows[torch.arange(MOVES), first_game.moves].float()
    coordinates = played[:, [header.column("column"), header.column("row")]] * SIZE + SIZE // 2
    (tmp_path / "game.sgf").write_text(record(coordinates.round().int().tolist()))

    # Kishi predicts with the built-in statistics, and the stream has those of the random games.
    bookless = masters.Head(header)
    bookless.load_state_dict(head.state_dict())
    bookless.whitening[:, [header.column(name) for name in header.features if name.startswith("book")]] = 0
    bookless.write(tmp_path / "head.bin.gz")

    command = [kishi, "--data=data", "go", "predict", "game.sgf", "--head=head.bin.gz", "--json"]
    got = json.loads(subprocess.run(command, cwd=tmp_path, capture_output=True, check=True).stdout)
    want = F.cross_entropy(bookless(first_game.rows, torch.float32), first_game.moves)
    assert got["positions"] == MOVES
    assert got["log_loss"] == pytest.approx(float(want), abs=0.02)


def test_too_few_games_are_reported(kishi, games, tmp_path):
    with pytest.raises(InputError, match="run out"):
        masters.main([f"--kishi={kishi}", f"--out={tmp_path / 'head'}", "--examples=1024", str(games)])
