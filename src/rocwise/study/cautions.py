"""The notes that a result calls for."""

import math
from collections.abc import Iterator, Sequence

from rocwise.stats.accuracy import Accuracy
from rocwise.study.findings import MarkerFindings, Note
from rocwise.study.plan import Plan

FEW_SUBJECTS = 10
#: A cutoff is unstable where its rivals, together, win more resamples than it does.
_STABLE_SHARE = 0.5


def study_notes(markers: Sequence[MarkerFindings], plan: Plan) -> Iterator[Note]:
    if not all(marker.curve.tally.is_whole for marker in markers):
        yield Note("fractional_weights")
    if any("missing_other_marker" in marker.dropped for marker in markers):
        yield Note("listwise")
    for marker in markers:
        for code, values in (
            *_data_notes(marker),
            *_area_notes(marker, plan),
            *_cutoff_notes(marker, plan),
        ):
            yield Note(code, values, marker)


def table_notes(accuracy: Accuracy) -> Iterator[Note]:
    n_positive, n_negative = accuracy.tp + accuracy.fn, accuracy.fp + accuracy.tn
    if min(n_positive, n_negative) < FEW_SUBJECTS:
        yield Note("few_subjects", {"n_positive": n_positive, "n_negative": n_negative})
    if accuracy.youden < 0:
        yield Note("worse_than_chance")


def _data_notes(marker: MarkerFindings) -> Iterator[tuple[str, dict[str, object]]]:
    labels = marker.curve.labels
    if limits := [label for score, label in labels.items() if math.isinf(score)]:
        yield "laboratory_limits", {"labels": limits}
    if marker.imputed:
        yield "imputed", {"count": marker.imputed[0]}


def _area_notes(marker: MarkerFindings, plan: Plan) -> Iterator[tuple[str, dict[str, object]]]:
    curve = marker.curve
    if plan.direction_of(marker.name) == "auto":
        yield f"auto_{curve.direction}", {}
    elif curve.auc < 0.5:
        yield (
            f"reversed_{curve.direction}",
            {"auc": curve.auc, "flipped": 1 - curve.auc, "name": marker.name},
        )
    if not curve.tally.is_whole:
        return
    if min(curve.n_positive, curve.n_negative) < FEW_SUBJECTS:
        yield "few_subjects", {"n_positive": curve.n_positive, "n_negative": curve.n_negative}
    if plan.interval_method not in ("auto", "newcombe") and marker.auc.method == "newcombe":
        yield "interval_replaced", {}
    if not marker.auc.low < marker.auc.high:
        yield "no_interval", {}
    elif curve.auc in (0, 1):
        yield "perfect_separation", {}


def _cutoff_notes(marker: MarkerFindings, plan: Plan) -> Iterator[tuple[str, dict[str, object]]]:
    cutoff, validation = marker.cutoff, marker.validation
    if cutoff is None:
        yield "constant" if len(marker.curve.tally) == 1 else "no_cutoff", {}
        return
    if cutoff.tp + cutoff.fp == 0 or cutoff.tn + cutoff.fn == 0:
        yield "cutoff_outside", {"rule": cutoff.rule}
    if cutoff.tied:
        yield "tied_optima", {"rules": cutoff.tied}
    if validation and validation.share < _STABLE_SHARE:
        values = {"rule": cutoff.rule, "share": validation.share}
        leader = validation.winners[0]
        if leader.share > validation.share:
            yield "rival_cutoff", {**values, "rival": leader.rule, "rival_share": leader.share}
        else:
            yield "unstable_cutoff", {**values}
    if cutoff.criterion and not plan.n_resamples:
        yield "not_validated", {}
