"""From `kishi go positions` to a network that Kishi runs."""

import subprocess
import time

import pytest
import torch

import inference
import label
import loss
import machine
import model
import positions
import report
import shards
import train
from machine import InputError
from restore import restore

TINY = ["--shape", "2", "32", "40", "--batch=12", "--warm-up=3", "--rate=0.03", "--adam-rate=0.01"]


def train_tiny(labels, out, steps, *more):
    train.main([f"--data={labels}", f"--out={out}", f"--steps={steps}", *TINY, *more])


@pytest.fixture(scope="module")
def trained(labels, tmp_path_factory):
    out = tmp_path_factory.mktemp("run") / "student"
    train_tiny(labels, out, 30, "--wait")
    return out.with_suffix(".bin.gz")


def test_every_frame_is_labelled_with_distributions_over_legal_moves(labels):
    for split in ("train", "test"):
        data = shards.load(labels, split)
        assert tuple(data) == shards.FRAMES
        for frame, batch in data.items():
            assert batch.words.shape[1] == frame * frame
            chances = batch.policy.float().exp()
            illegal = (batch.words >> inference.LEGAL_BIT) & 1 == 0
            assert chances[:, 0, :-1][illegal].sum() == 0
            assert (chances.sum(2) - 1).abs().max() < 0.01


def test_repeating_the_labeller_adds_nothing(labels, label_command):
    before = {path: path.stat().st_mtime_ns for path in labels.glob("*.pt")}
    label.main([*label_command, "--seconds=0.01"])
    assert {path: path.stat().st_mtime_ns for path in labels.glob("*.pt")} == before


def test_a_drawn_position_keeps_its_labels_on_its_points(labels):
    data = shards.load(labels, "test")[9].rows(slice(1))
    batch = shards.draw(data, shards.symmetries(9), 100)
    assert len(batch.ownership.unique(dim=0)) == shards.SYMMETRIES

    def points(x, row):
        return sorted(zip(x.words[row].tolist(), x.ownership[row].tolist(), x.policy[row, 1].tolist(), strict=False))

    assert all(points(batch, row) == points(data, 0) for row in range(batch.size))
    assert (batch.policy[:, :, -1] == data.policy[:, :, -1]).all()


def test_training_lowers_the_loss_on_held_out_games(labels, trained, tmp_path):
    train_tiny(labels, tmp_path / "untrained", 1, "--rate=0", "--adam-rate=0")
    tests = shards.load(labels, "test")[9]
    before, after = (
        loss.total(restore(path)(tests.words, tests.globals), tests)
        for path in (tmp_path / "untrained.bin.gz", trained)
    )
    assert after < 0.95 * before


@pytest.mark.parametrize("optimiser", ["--optimiser=muon", "--optimiser=adam"])
def test_an_interrupted_run_resumes_to_the_same_network(labels, tmp_path, monkeypatch, optimiser):
    train_tiny(labels, tmp_path / "whole", 4, optimiser)
    save = train.Run.save

    def save_and_stop(run):
        save(run)
        if run.progress.steps == 2:
            raise KeyboardInterrupt

    monkeypatch.setattr(train.Run, "save", save_and_stop)
    with pytest.raises(KeyboardInterrupt):
        train_tiny(labels, tmp_path / "cut", 4, optimiser, "--save-every=0")
    assert machine.load(tmp_path / "cut.pt", "checkpoint")["progress"]["steps"] == 2
    with pytest.raises(InputError, match="repeat those"):
        train_tiny(labels, tmp_path / "cut", 5, optimiser)
    train_tiny(labels, tmp_path / "cut", 4, optimiser)
    assert (tmp_path / "cut.bin.gz").read_bytes() == (tmp_path / "whole.bin.gz").read_bytes()


def test_a_timed_run_finishes_its_decay_by_the_deadline(labels, tmp_path, capsys):
    command = [f"--data={labels}", f"--out={tmp_path / 'timed'}", "--seconds=1000", *TINY]
    train.main([*command, f"--deadline={time.time() + 0.3}"])
    assert model.read(tmp_path / "timed.bin.gz")["name"] == "kishi-b2c32"
    train.main(command)
    assert "has finished" in capsys.readouterr().out


def test_the_report_has_each_frame_and_scenario(labels, trained, capsys):
    report.main([f"--data={labels}", str(trained)])
    printed = capsys.readouterr().out
    assert all(f"frame {frame} (" in printed for frame in shards.FRAMES)
    assert "\n  branch (" in printed


def raw_evaluation(kishi, network, commands):
    """Returns the numbers after each word of Kishi's kata-raw-nn."""
    script = "\n".join([*commands, "kata-raw-nn 0", "quit", ""])
    command = [kishi, "--data", network.parent, "go", "gtp", "--network", network, "--threads=1"]
    answer = subprocess.run(command, input=script, text=True, capture_output=True, check=True).stdout
    assert "?" not in answer
    fields = {}
    for word in answer[answer.index("symmetry") :].replace("=", "").split():
        if word[0].islower():
            numbers = fields[word] = []
        else:
            numbers.append(float(word))
    return {name: torch.tensor(numbers).nan_to_num() for name, numbers in fields.items()}


@torch.no_grad()
def test_kishi_runs_the_export_as_pytorch_runs_the_student(kishi, trained):
    """The inputs are written out here, for a 7x7 board in a frame of 9 after Black's C6, under Japanese rules."""
    on_board, opposing, last_move, legal = 1 << 0, 1 << 2, 1 << 9, 1 << inference.LEGAL_BIT
    words = torch.zeros(9, 9, dtype=torch.int32)
    words[:7, :7] = on_board | legal
    words[1, 2] = on_board | opposing | last_move
    globals_ = torch.zeros(1, model.GLOBALS)
    globals_[0, 5] = (6.5 + 1) / 20  # komi, and a point for Black's stone
    globals_[0, 9:11] = 1  # territory scoring, with no eyes in seki
    raw = raw_evaluation(kishi, trained, ["boardsize 7", "kata-set-rules japanese", "komi 6.5", "play b C6"])

    run = train.Run(train.parse(["--data=.", f"--out={trained.parent / 'student'}", "--steps=30", *TINY]))
    out = run.trainer.student(words.view(1, -1), globals_, torch.float32)
    root_optimism = 0.2
    policy = out.policy[0, 0].lerp(out.policy[0, 1], root_optimism).softmax(0)

    def board(points):
        return points.view(9, 9)[:7, :7].flatten()

    torch.testing.assert_close(raw["policy"], board(policy[:-1]), atol=1e-3, rtol=0)
    torch.testing.assert_close(raw["policyPass"], policy[-1:], atol=1e-3, rtol=0)
    torch.testing.assert_close(raw["whiteOwnership"], board(out.ownership.tanh()), atol=3e-3, rtol=0)
    win, _loss, no_result = out.outcome.softmax(1)[0]
    assert float(raw["whiteWin"]) == pytest.approx(float(win), abs=1e-3)
    assert float(raw["whiteLead"]) == pytest.approx(float(inference.lead(out.score) * (1 - no_result)), abs=0.03)


def test_a_generator_that_fails_is_reported(kishi, tmp_path):
    with (
        pytest.raises(InputError, match="failed"),
        positions.open_tables(kishi, 9, 1, 1, held_out=False, records=[tmp_path / "missing.sgf"]),
    ):
        pass
