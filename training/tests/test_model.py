"""Reading, shrinking, restoring and exporting networks."""

import gzip

import pytest
import torch

import inference
import model
import shards
from export import export
from machine import InputError
from muon import Muon, orthogonalise
from restore import restore
from student import PLAIN, SOFT, SOFT_TEMPERATURE


@pytest.fixture(scope="module")
def batch(labels):
    return shards.load(labels, "test")[9].rows(slice(8))


def test_the_built_in_network_survives_restoring_and_exporting(tmp_path):
    student = restore(model.BUILT_IN)
    # A step of nothing must change nothing, though it sets the matrices' norms.
    matrices = [p for name, p in student.named_parameters() if name.endswith("matrix")]
    for matrix in matrices:
        matrix.grad = torch.zeros_like(matrix)
    Muon(matrices).step(torch.zeros(()))
    export(student, tmp_path / "again.bin.gz")
    again, first = (model.read(path) for path in (tmp_path / "again.bin.gz", model.BUILT_IN))
    for part in ("planes", "globals", "blocks", "tip", "policy", "value"):
        torch.testing.assert_close(again[part], first[part], atol=0, rtol=0)


@torch.no_grad()
def test_a_restored_student_answers_as_its_file_does(batch):
    want = inference.run(model.read(model.BUILT_IN), batch.words, batch.globals)
    got = restore(model.BUILT_IN)(batch.words, batch.globals, torch.float32)
    torch.testing.assert_close(got._replace(policy=got.policy[:, :SOFT]), want, atol=1e-3, rtol=1e-4)
    soft = (want.policy[:, PLAIN] / SOFT_TEMPERATURE).softmax(1)
    torch.testing.assert_close(got.policy[:, SOFT].exp(), soft, atol=1e-4, rtol=0)


def test_a_shrunk_model_is_smaller_and_close(batch, tmp_path, monkeypatch):
    monkeypatch.setattr(model, "LARGE_LAYER", 10_000)
    whole = model.read(model.BUILT_IN)
    model.shrink(whole, tmp_path / "small.pt")
    assert (tmp_path / "small.pt").stat().st_size < 3e6
    want, got = (inference.run(m, batch.words, batch.globals) for m in (whole, model.read(tmp_path / "small.pt")))
    assert 0 < (got.policy.exp() - want.policy.exp()).abs().max() < 0.1


def test_other_files_are_refused_by_name(tmp_path):
    whole = gzip.decompress(model.BUILT_IN.read_bytes())
    for name, data in {
        "text.bin.gz": b"not a network",
        "cut.bin.gz": gzip.compress(whole[:100_000], 0),
        "mish.bin.gz": gzip.compress(whole.replace(b"ACTIVATION_RELU", b"ACTIVATION_MISH"), 0),
        "text.pt": b"not a network",
    }.items():
        (tmp_path / name).write_bytes(data)
        with pytest.raises(InputError, match=name):
            restore(tmp_path / name)


@pytest.mark.parametrize("shape", [(2, 8, 40), (2, 40, 8)])
def test_orthogonalising_evens_out_the_singular_values(shape):
    torch.manual_seed(1)
    values = torch.linalg.svdvals(orthogonalise(torch.randn(shape) * torch.logspace(-1, 0, shape[2])))
    assert values.min() > 0.6
    assert values.max() < 1.3
