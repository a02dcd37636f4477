"""Soft targets for a student: the teacher's state of each atom is kept, and its heads run again in every step."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from taleweft_training.device import DEVICE
from taleweft_training.reader.network import EXCLUDED, LINK_REACH, Links, Network
from taleweft_training.reader.sheets import CLASS_FIELDS, FIELDS, HEAD, UNKNOWN

TEMPERATURE = 2.0
STEPS_PER_DEVIATION = 20  # states are kept in 8 bits


def scores_of(network: Network, states: Tensor, batch: dict[str, Tensor]) -> tuple[dict[str, Tensor], dict[str, Links]]:
    """Each field's scores for every piece, and the coarse and the full links of every mention."""
    scores = {name: network.classes[name](states) for name in CLASS_FIELDS}
    scores["head"] = network.parser.arcs(states, batch["boundaries"])
    scores["relation"] = network.parser.relations(states, batch["targets"][..., HEAD].clamp(min=0))
    if not len(mentions := batch["mentions"]):
        return scores, {}
    coarse, full = network.linker(states.flatten(0, 1).index_select(0, mentions[:, 0]), mentions[:, 2:])
    return scores, {"coarse": coarse, "link": full}


def mean_of(values: Tensor, counted: Tensor) -> Tensor:
    return (values * counted).sum() / counted.sum().clamp(min=1)


def soft_cross_entropy(scores: Tensor, wanted: Tensor) -> Tensor:
    return -(wanted * (scores.float() / TEMPERATURE).log_softmax(-1)).sum(-1) * TEMPERATURE**2


def distances(links: Links) -> Tensor:
    """How many mentions back each link goes, with 0 for a new entity in front."""
    places = torch.arange(len(links.scores), device=DEVICE)[:, None]
    return functional.pad(places - links.antecedents, (1, 0))


class SoftTargets:
    """`keep` must have been given the state of every atom, in order, before `losses` is asked."""

    def __init__(self, teacher: Network, atoms: int, student_width: int) -> None:
        self.teacher, self.kept = teacher, 0
        self.table = torch.empty(atoms, teacher.shape.width, dtype=torch.int8, device=DEVICE)
        # Learned with the student, to predict the teacher's states from its own.
        self.projection = nn.Linear(student_width, teacher.shape.width).to(DEVICE)

    def keep(self, states: Tensor) -> None:
        if not self.kept:
            self.mean, self.deviation = states.mean(0), states.std(0)
        steps = (states - self.mean) / self.deviation * STEPS_PER_DEVIATION
        self.table[self.kept : self.kept + len(states)] = steps.round().clamp(-127, 127)
        self.kept += len(states)

    def losses(
        self, states: Tensor, scores: dict[str, Tensor], links: dict[str, Links], batch: dict[str, Tensor]
    ) -> dict[str, Tensor]:
        taught = batch["atoms"] != UNKNOWN
        with torch.no_grad():
            standard = self.table[batch["atoms"].clamp(min=0)] / STEPS_PER_DEVIATION
            their_scores, their_links = scores_of(self.teacher, standard * self.deviation + self.mean, batch)
        losses = {"states": mean_of((self.projection(states).float() - standard).square().mean(-1), taught)}
        for name in scores.keys() - {"boundary"}:  # rules set some boundaries against the teacher's scores
            counted = taught & (batch["targets"][..., FIELDS.index(name)] != UNKNOWN)
            wanted = (their_scores[name].float() / TEMPERATURE).softmax(-1)
            losses[name] = mean_of(soft_cross_entropy(scores[name], wanted), counted)
        if links:
            theirs, counted = their_links["link"], taught.flatten()[batch["mentions"][:, 0]]
            chances = (functional.pad(theirs.scores, (1, 0)) / TEMPERATURE).softmax(-1)
            by_distance = torch.zeros(len(chances), LINK_REACH + 1, device=DEVICE)
            by_distance.scatter_add_(1, distances(theirs), chances)
            for name, ours in links.items():
                padded = functional.pad(ours.scores, (1, 0))
                wanted = by_distance.gather(1, distances(ours)) * (padded > EXCLUDED / 2)
                losses[name] = mean_of(soft_cross_entropy(padded, wanted), counted)
        return losses
