"""From a column of truth and a column of scores to a curve."""

from collections.abc import Sequence
from typing import Any

from rocwise.data.column import column_of
from rocwise.data.dataset import require_equal_lengths
from rocwise.data.outcome import outcome_of
from rocwise.data.scores import scores_of, weights_of
from rocwise.stats.choices import DirectionChoice
from rocwise.stats.curve import Curve
from rocwise.study.cohort import Cohort


def roc(
    truth: Any,
    score: Any,
    *,
    positive: Any = None,
    negative: Any = None,
    versus_rest: bool = False,
    direction: DirectionChoice = "higher",
    weights: Any = None,
    order: Sequence[Any] | None = None,
) -> Curve:
    """The ROC curve of `score` for telling the `positive` level of `truth` from the other.

    `positive` may be left out for 0/1, true/false and yes/no. With more than two levels, name
    the `negative` one or set `versus_rest`. `direction` says which scores suggest the condition,
    and `weights` are frequencies. `order` lists the levels of a score in words, lowest first.
    Rows with a missing value are left out and counted.

    >>> curve = roc(["ill", "ill", "well", "well", "well"], [9, 6, 7, 2, None], positive="ill")
    >>> curve
    Curve(auc=0.7500, n_positive=2, n_negative=2, n_dropped=1, direction='higher')
    >>> curve.cutoff().tied
    (>= 6, >= 9)
    """
    columns = [column_of(truth, "truth"), column_of(score, "score")]
    if weights is not None:
        columns.append(column_of(weights, "weights"))
    require_equal_lengths({each.name: each for each in columns})
    outcome = outcome_of(columns[0], positive, negative, versus_rest)
    cohort = Cohort(outcome, None if weights is None else weights_of(columns[2]))
    scores = scores_of(columns[1], order)
    return cohort.select("score", [("missing_marker", scores.is_missing)]).curve(scores, direction)


def auc(truth: Any, score: Any, **options: Any) -> float:
    """The area under the ROC curve. It takes the options of `roc`.

    >>> auc([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8])
    0.75
    """
    return roc(truth, score, **options).auc
