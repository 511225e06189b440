"""How well a model agrees with the exemplar, on examples that it did not learn from.

A model may leave several actions open. It then gets the chance that it draws the exemplar's.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass

import numpy as np

from ruleshift.asp.game import Flags, Floats
from ruleshift.planners.imitation.examples import Examples
from ruleshift.planners.text_tables import Table
from ruleshift.reasoner.odds.choices import sums_by

_MOST_RECALLED = 100


@dataclass(frozen=True)
class KindScore:
    """The question whether to take some action of one kind, wherever one was legal.

    baseline       the agreement of always giving the answer that was commoner in training
    recall_taken   how often the model does so where the exemplar did
    recall_passed  how often it does not where the exemplar did not
    same_action    where the exemplar took one, how often the model takes the very same
    """

    kind: str
    decisions: int
    taken: int
    agreement: float
    baseline: float
    balanced_accuracy: float | None
    recall_taken: float | None
    recall_passed: float | None
    same_action: float | None


@dataclass(frozen=True)
class Scores:
    """`recall` is by action, for those taken most. `balanced_accuracy` is its mean over all.

    `listed_agreement` leaves out the decisions in which the exemplar took an unlisted action.
    """

    agreement: float
    listed_agreement: float | None
    baseline: float
    balanced_accuracy: float
    baseline_balanced_accuracy: float
    recall: dict[str, float]
    kinds: Sequence[KindScore]

    @classmethod
    def of(cls, examples: Examples, held_back: Flags, odds: Floats) -> Scores:
        """`odds` has the model's chance of taking each of the examples' options."""
        example, action = examples.options.T
        earned = sums_by(example, odds * (action == examples.taken[example]), len(examples))
        usual = (examples.most_common(~held_back) == examples.taken).astype(np.float64)
        actions, places, counts = np.unique(
            examples.taken[held_back], return_inverse=True, return_counts=True
        )
        recall, usual_recall = (sums_by(places, x[held_back]) / counts for x in (earned, usual))
        commonest = np.argsort(-counts, kind="stable")[:_MOST_RECALLED].tolist()
        return cls(
            float(earned[held_back].mean()),
            _mean(np.delete(earned, np.r_[example[~examples.listed], np.flatnonzero(~held_back)])),
            float(usual[held_back].mean()),
            float(recall.mean()),
            float(usual_recall.mean()),
            {str(examples.actions[actions[each]]): float(recall[each]) for each in commonest},
            sorted(_by_kind(examples, held_back, odds, earned), key=lambda each: -each.taken),
        )

    def table(self) -> Table:
        heads = ["", "legal", "taken", "agreement", "baseline", "balanced"]
        rows = [[*heads, "recall of yes", "of no", "same action"]]
        for kind, decisions, taken, *shares in (asdict(each).values() for each in self.kinds):
            shown = ("-" if share is None else f"{share:.1%}" for share in shares)
            rows.append([kind, f"{decisions:,}", f"{taken:,}", *shown])
        return Table("Whether to take each kind of action, in the decisions held back:", rows)


def _by_kind(examples: Examples, held: Flags, odds: Floats, earned: Floats) -> Iterator[KindScore]:
    example, action = examples.options.T
    for number, kind in enumerate(examples.kinds):
        offered = examples.on_offer[:, number]
        taken = examples.action_kinds[examples.taken] == number
        if not (asked := offered & held).any():
            continue
        willing = sums_by(example, odds * (examples.action_kinds[action] == number), len(examples))
        agrees = np.where(taken, willing, 1 - willing)
        usually = 2 * (taken & ~held).sum() >= (offered & ~held).sum()
        yes, no = _mean(agrees[asked & taken]), _mean(agrees[asked & ~taken])
        yield KindScore(
            str(kind),
            int(asked.sum()),
            int((asked & taken).sum()),
            float(agrees[asked].mean()),
            float((taken[asked] == usually).mean()),
            None if yes is None or no is None else (yes + no) / 2,
            yes,
            no,
            _mean(earned[asked & taken]),
        )


def _mean(values: Floats) -> float | None:
    return float(values.mean()) if len(values) else None
