"""Carrying out a plan."""

from dataclasses import replace

from rocwise.data.dataset import Dataset
from rocwise.data.outcome import outcome_of
from rocwise.data.scores import scores_of, weights_of
from rocwise.stats.accuracy import two_by_two
from rocwise.study.binding import bind
from rocwise.study.cautions import study_notes, table_notes
from rocwise.study.cohort import Cohort
from rocwise.study.findings import Classes, Findings, TableFindings
from rocwise.study.inputs import imputed, source_of, suspecting_encoding
from rocwise.study.marker import study_marker
from rocwise.study.options import split_list
from rocwise.study.plan import Plan, TablePlan


def run_study(plan: Plan, dataset: Dataset) -> Findings:
    with suspecting_encoding(dataset):
        plan = bind(plan, dataset)
        cohort = _cohort(plan, dataset)
        columns = {name: dataset.column(name) for name in plan.markers}
        scores = {
            name: scores_of(column, split_list(plan.order[name]) if name in plan.order else None)
            for name, column in columns.items()
        }
    markers = []
    for name, own in scores.items():
        filled = None
        if plan.impute and (count := int((own.is_missing & cohort.is_eligible).sum())):
            own, median = imputed(
                own, cohort.is_eligible, cohort.weights.values if cohort.weights else None
            )
            filled = count, median
        gaps = [("missing_marker", own.is_missing)]
        if plan.like == "spss" and not plan.impute:
            gaps += [("missing_other_marker", other.is_missing) for other in scores.values()]
        selection = cohort.select(name, gaps)
        curve = selection.curve(own, plan.direction_of(name))
        markers.append(
            replace(
                study_marker(name, columns[name].label or name, curve, selection, plan),
                imputed=filled,
            )
        )
    outcome = cohort.outcome
    return Findings(
        plan=plan,
        source=source_of(dataset),
        classes=Classes(outcome.name, outcome.positive, outcome.negatives),
        markers=tuple(markers),
        notes=tuple(study_notes(markers, plan)),
    )


def _cohort(plan: Plan, dataset: Dataset) -> Cohort:
    outcome = outcome_of(
        dataset.column(plan.outcome), plan.positive, plan.negative, plan.versus_rest
    )
    return Cohort(outcome, None if plan.weight is None else weights_of(dataset.column(plan.weight)))


def run_table(plan: TablePlan) -> TableFindings:
    accuracy = two_by_two(tp=plan.tp, fn=plan.fn, fp=plan.fp, tn=plan.tn, **plan.reporting)
    return TableFindings(plan, accuracy, tuple(table_notes(accuracy)))
