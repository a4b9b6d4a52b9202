"""Carrying out a plan."""

from rocwise.data.dataset import Dataset
from rocwise.data.outcome import outcome_of
from rocwise.data.scores import scores_of, weights_of
from rocwise.stats.accuracy import two_by_two
from rocwise.study.binding import bind
from rocwise.study.cautions import study_notes, table_notes
from rocwise.study.cohort import Cohort
from rocwise.study.findings import Classes, Findings, Source, TableFindings
from rocwise.study.marker import study_marker
from rocwise.study.plan import Plan, TablePlan


def run_study(plan: Plan, dataset: Dataset) -> Findings:
    plan = bind(plan, dataset)
    outcome = outcome_of(
        dataset.column(plan.outcome), plan.positive, plan.negative, plan.versus_rest
    )
    cohort = Cohort(
        outcome, None if plan.weight is None else weights_of(dataset.column(plan.weight))
    )
    scores = {name: scores_of(dataset.column(name)) for name in plan.markers}
    markers = []
    for name, own in scores.items():
        gaps = [("missing_marker", own.is_missing)]
        if plan.like == "spss":
            gaps += [("missing_other_marker", other.is_missing) for other in scores.values()]
        selection = cohort.select(name, gaps)
        markers.append(
            study_marker(name, name, selection.curve(own, plan.direction_of(name)), selection, plan)
        )
    return Findings(
        plan=plan,
        source=Source(dataset.path, dataset.n_rows),
        classes=Classes(outcome.name, outcome.positive, outcome.negatives),
        markers=tuple(markers),
        notes=tuple(study_notes(markers, plan)),
    )


def run_table(plan: TablePlan) -> TableFindings:
    accuracy = two_by_two(tp=plan.tp, fn=plan.fn, fp=plan.fp, tn=plan.tn, **plan.reporting)
    return TableFindings(plan, accuracy, tuple(table_notes(accuracy)))
