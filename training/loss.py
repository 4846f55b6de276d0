"""How far a network's outputs are from the teacher's."""

import torch
import torch.nn.functional as F
from torch import Tensor

from inference import IMPOSSIBLE, Outputs, lead
from shards import Labels
from student import OPTIMISTIC, PLAIN, SOFT, SOFT_TEMPERATURE

WEIGHTS = {
    "policy": 0.7,
    "optimistic": 0.4,
    "soft": 3.0,
    "outcome": 4.0,
    "lead": 0.08,
    "other_scores": 0.15,
    "ownership": 10.0,
}


def kl_divergence(log_p: Tensor, log_q: Tensor) -> Tensor:
    return (log_p.exp() * (log_p - log_q)).sum(1)


def ownership_divergence(out: Outputs, labels: Labels) -> Tensor:
    """The mean over the board of each point's binary divergence."""
    on_board = (labels.words & 1).float()
    owned = (labels.ownership.float() + 1) / 2
    entropy = -torch.xlogy(owned, owned) - torch.xlogy(1 - owned, 1 - owned)
    cross_entropy = F.binary_cross_entropy_with_logits(2 * out.ownership, owned, reduction="none")
    return ((cross_entropy - entropy) * on_board).sum(1) / on_board.sum(1)


def terms(out: Outputs, labels: Labels) -> dict[str, Tensor]:
    """Returns each position's losses: divergences in nats, and Huber losses for the scores."""
    policy = labels.policy.float()
    # The rules forbid a game without a result wherever the teacher gives it no chance.
    outcome = out.outcome + IMPOSSIBLE * F.pad((labels.outcome[:, 2:] == 0).float(), (2, 0))
    scores = F.smooth_l1_loss(out.score, labels.score, beta=0.25, reduction="none")
    found = {
        "policy": kl_divergence(policy[:, PLAIN], out.policy[:, PLAIN]),
        "optimistic": kl_divergence(policy[:, OPTIMISTIC], out.policy[:, OPTIMISTIC]),
        "outcome": kl_divergence(labels.outcome.clamp_min(1e-12).log(), outcome.log_softmax(1)),
        "lead": F.smooth_l1_loss(lead(out.score), lead(labels.score), reduction="none"),
        "other_scores": scores[:, 0] + 0.3 * scores[:, 1] + 0.1 * scores[:, 3:].sum(1),
        "ownership": ownership_divergence(out, labels),
    }
    if out.policy.shape[1] > SOFT:
        found["soft"] = kl_divergence((policy[:, PLAIN] / SOFT_TEMPERATURE).log_softmax(1), out.policy[:, SOFT])
    return found


def total(out: Outputs, labels: Labels) -> Tensor:
    return torch.stack([WEIGHTS[name] * term.mean() for name, term in terms(out, labels).items()]).sum()
