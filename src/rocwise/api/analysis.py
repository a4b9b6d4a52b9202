"""From data and options to a report."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from rocwise.data.dataset import Dataset
from rocwise.report.compose import (
    multiclass_document,
    size_document,
    study_document,
    survey_document,
    table_document,
)
from rocwise.report.records import (
    multiclass_record,
    size_record,
    study_record,
    survey_record,
    table_record,
)
from rocwise.report.report import Report
from rocwise.report.writer import Writer
from rocwise.study.findings import Findings, TableFindings
from rocwise.study.inputs import open_data, open_second
from rocwise.study.plan import MeasureOptions, Plan, ReadPlan, TablePlan
from rocwise.study.run import run_multiclass, run_study, run_table
from rocwise.study.size import StudySize, run_size
from rocwise.study.size_plan import SizePlan
from rocwise.study.survey import Survey, run_survey
from rocwise.text.words import python_option

Spelling = Callable[[str], str]


def analyze(data: Any, plan: Plan | None = None, /, **options: Any) -> Report[Findings]:
    """Analyse a file, a data frame or a dict of columns. The options are those of `Plan`.

    >>> data = {"ill": [0, 0, 0, 1, 1, 1], "score": [3, 5, 9, 8, 12, 14]}
    >>> report = analyze(data, outcome="ill", markers=["score"], cutoff=8)
    >>> report.findings.markers[0].cutoff.sensitivity
    1 (0.4385 to 1, wilson)
    """
    test_data = _taken_out(options, "test_file")
    plan = Plan.from_values((plan.changed() if plan else {}) | options)
    return study_report(plan, data, python_option, test_data)


def study_report(plan: Plan, data: Any, spelling: Spelling, test_data: Any = None) -> Report[Any]:
    """`spelling` writes the options that notes mention as the calling interface spells them.

    `test_data` stands in for the plan's test file.
    """
    dataset, writer = open_data(data, plan), _writer(plan, spelling)
    if plan.multiclass:
        return Report(
            run_multiclass(plan, dataset),
            writer,
            multiclass_document,
            multiclass_record,
            _paths(dataset),
        )
    second = (
        None
        if plan.test_file is None
        else open_second(plan.test_file if test_data is None else test_data, plan)
    )
    findings = run_study(plan, dataset, second)

    def export(suffix: str) -> bytes:
        from rocwise.data.writing import data_with

        return data_with(dataset, findings.row_results(), suffix)

    return Report(findings, writer, study_document, study_record, _paths(dataset, second), export)


def columns(data: Any, /, **options: Any) -> Report[Survey]:
    """How a file is understood: each column's type, levels or range, and missing count."""
    name = os.fspath(data) if isinstance(data, str | os.PathLike) else "FILE"
    return survey_report(ReadPlan.from_values(options), data, name, python_option)


def survey_report(plan: ReadPlan, data: Any, name: str, spelling: Spelling) -> Report[Survey]:
    """`name` is how the suggested command refers to the file."""
    dataset = open_data(data, plan)
    compose, record = partial(survey_document, file=name), partial(survey_record, file=name)
    return Report(run_survey(plan, dataset), Writer(spelling), compose, record, _paths(dataset))


def size(**options: Any) -> Report[StudySize]:
    """Plan a study: its subjects, its power or its detectable AUC. Options are `SizePlan`'s.

    >>> found = size(auc=0.7, power=0.9, one_sided=True).findings
    >>> found.cases, found.controls
    (33, 33)
    """
    pilot = _taken_out(options, "pilot")
    return size_report(SizePlan.from_values(options), python_option, pilot)


def size_report(plan: SizePlan, spelling: Spelling, pilot_data: Any = None) -> Report[StudySize]:
    plan.check()
    pilot = (
        None
        if plan.pilot is None
        else open_data(plan.pilot if pilot_data is None else pilot_data, plan.pilot_plan)
    )
    return Report(
        run_size(plan, pilot), Writer(spelling), size_document, size_record, _paths(pilot)
    )


def table_report(plan: TablePlan, spelling: Spelling) -> Report[TableFindings]:
    return Report(run_table(plan), _writer(plan, spelling), table_document, table_record)


def _writer(plan: MeasureOptions, spelling: Spelling) -> Writer:
    return Writer(spell_option=spelling, confidence_level=plan.confidence_level)


def _paths(*datasets: Dataset | None) -> list[Path]:
    return [each.file.path for each in datasets if each and each.file and each.file.path]


def _taken_out(options: dict[str, Any], name: str) -> Any:
    """Data passed for an option that names a file. A frame leaves only its kind in the plan."""
    data = options.get(name)
    if not isinstance(data, str | os.PathLike | None):
        options[name] = type(data).__name__
    return data
