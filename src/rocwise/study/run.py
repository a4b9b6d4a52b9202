"""Carrying out a plan."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial

import numpy as np

from rocwise.data.dataset import Dataset
from rocwise.errors import InputError
from rocwise.stats.accuracy import two_by_two
from rocwise.stats.arrays import Array
from rocwise.study.arms import Layout, lay_out, part_of
from rocwise.study.binding import bind
from rocwise.study.cautions import study_notes, table_notes
from rocwise.study.checks import check_combinations
from rocwise.study.comparing import Comparer
from rocwise.study.entrants import Entrant, entrants_of
from rocwise.study.findings import (
    Classes,
    ClassFindings,
    Findings,
    Imputation,
    MarkerFindings,
    MulticlassFindings,
    Note,
    Skipped,
    TableFindings,
)
from rocwise.study.inputs import source_of, suspecting_encoding
from rocwise.study.marker import area, study_marker
from rocwise.study.multiclass import analyse_classes, any_class, ordered_classes
from rocwise.study.options import split_list
from rocwise.study.plan import Plan, TablePlan


def run_study(plan: Plan, dataset: Dataset, test_data: Dataset | None = None) -> Findings:
    with suspecting_encoding(dataset):
        plan = _checked(plan, dataset)
        layout = lay_out(plan, dataset, test_data)
        everything = list(entrants_of(layout, plan))
    results = {each: study_marker(each, plan) for each in everything if isinstance(each, Entrant)}
    if not results:
        raise InputError("no_usable_group", column=plan.by)
    comparer = Comparer(plan, results)
    outcome = layout.whole.training.cohort.outcome
    findings = Findings(
        plan=plan,
        source=source_of(dataset),
        test_source=source_of(test_data) if test_data else None,
        classes=Classes(outcome.name, outcome.positive, outcome.negatives),
        markers=tuple(results.values()),
        skipped=tuple(each for each in everything if isinstance(each, Skipped)),
        comparisons=tuple(comparer.comparisons()),
        imputations=tuple(_imputations(layout)),
        unplaced=layout.unplaced,
        row_results=partial(
            _row_results, results, dataset.n_rows, layout if plan.holdout else None
        ),
    )
    return replace(findings, notes=(*study_notes(findings), *comparer.notes))


def run_multiclass(plan: Plan, dataset: Dataset) -> MulticlassFindings:
    with suspecting_encoding(dataset):
        plan = _checked(plan, dataset)
        outcome = dataset.column(plan.outcome)
        classes = ordered_classes(
            outcome, split_list(plan.order[plan.outcome]) if plan.outcome in plan.order else None
        )
        part = part_of(plan, dataset, any_class(outcome.name, classes))
    markers = []
    for name in plan.markers:
        scores = part.variables.scores(name)
        result = analyse_classes(classes, part.cohort, scores, plan.direction_of(name), name)
        areas = {
            curve: area(curve, plan)
            for curve in (*result.against_rest.values(), *result.pairs.values())
        }
        markers.append(
            ClassFindings(
                name,
                plan.label.get(name) or part.variables.label(name),
                result,
                areas,
                part.cohort.complete(scores).dropped,
            )
        )
    notes = () if part.cohort.select().subjects.is_whole else (Note("fractional_weights"),)
    return MulticlassFindings(
        plan,
        source_of(dataset),
        outcome.label or outcome.name,
        tuple(classes),
        tuple(markers),
        notes,
    )


def run_table(plan: TablePlan) -> TableFindings:
    accuracy = two_by_two(tp=plan.tp, fn=plan.fn, fp=plan.fp, tn=plan.tn, **plan.reporting)
    return TableFindings(plan, accuracy, tuple(table_notes(accuracy)))


def _checked(plan: Plan, dataset: Dataset) -> Plan:
    check_combinations(plan)
    bound = bind(plan, dataset)
    check_combinations(bound)
    return bound


def _imputations(layout: Layout) -> Iterator[Imputation]:
    parts = [part for part in (layout.whole.training, layout.whole.test) if part]
    variables = parts[0].variables
    for name, median in variables.medians.items():
        count = sum(
            int(part.cohort.select().of(part.variables.observed(name).is_missing).sum())
            for part in parts
        )
        if count:
            yield Imputation(
                variables.label(name), count, variables.observed(name).labels.get(median, median)
            )


def _row_results(
    results: Mapping[Entrant, MarkerFindings], n_rows: int, drawn: Layout | None
) -> dict[str, Array]:
    """For every row, each model's probability and each test's result: 1, 0 or NaN."""
    columns: dict[str, Array] = {}
    models = list(dict.fromkeys(each.name for each in results if each.model))
    for entrant, findings in results.items():
        scores = entrant.scores(entrant.arm.training)
        rows = (
            ~scores.is_missing
            if entrant.arm.members is None
            else ~scores.is_missing & entrant.arm.members
        )
        stem = entrant.name
        if entrant.model:
            stem = (
                "model"
                if len(models) == 1
                else "_".join(["model", *entrant.model.recipe.predictors])
            )
            columns.setdefault(f"{stem}_probability", np.full(n_rows, np.nan))[rows] = (
                scores.values[rows]
            )
        if findings.cutoff:
            columns.setdefault(f"{stem}_positive", np.full(n_rows, np.nan))[rows] = (
                findings.cutoff.rule.apply(scores.values[rows])
            )
    if drawn and drawn.whole.test:
        columns["held_out"] = np.asarray(drawn.whole.test.cohort.within, float)
    return columns
