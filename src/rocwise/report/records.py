"""Findings as plain dicts and lists, for JSON."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any, TypeAlias

from rocwise import __version__
from rocwise.report.writer import Writer
from rocwise.stats.accuracy import Accuracy
from rocwise.stats.estimate import Estimate
from rocwise.stats.rules import Rule
from rocwise.stats.validation import CutoffValidation
from rocwise.study.findings import Findings, MarkerFindings, Note, TableFindings
from rocwise.study.options import Options
from rocwise.study.spelling import as_command
from rocwise.study.survey import Survey

Record: TypeAlias = dict[str, Any]
SCHEMA_VERSION = 1


def study_record(findings: Findings, w: Writer) -> Record:
    results = {
        "classes": asdict(findings.classes),
        "n_rows": findings.source.n_rows,
        "markers": [_marker(marker, findings) for marker in findings.markers],
        "comparisons": [],
        "omnibus": None,
    }
    return envelope(findings.plan, results, findings.notes, w)


def survey_record(survey: Survey, w: Writer, file: str) -> Record:
    results = {
        "n_rows": survey.source.n_rows,
        "n_duplicate_rows": survey.n_duplicate_rows,
        "read_as": survey.source.details,
        "sheets": survey.source.sheets,
        "columns": [
            {**vars(each), "problem": each.problem and each.problem.message(w)}
            for each in survey.columns
        ],
        "outcomes": [each.name for each in survey.outcomes],
        "command": survey.suggestion and as_command("analyze", file, survey.suggestion),
    }
    return envelope(survey.plan, results, (), w)


def table_record(findings: TableFindings, w: Writer) -> Record:
    return envelope(findings.plan, _accuracy(findings.accuracy), findings.notes, w)


def envelope(plan: Options, results: Record, notes: Sequence[Note], w: Writer) -> Record:
    record = {
        "schema_version": SCHEMA_VERSION,
        "rocwise_version": __version__,
        "plan": asdict(plan),
        **results,
        "notes": [
            {"code": note.code, "marker": note.about and note.about.name, "text": w.note(note)}
            for note in notes
        ],
    }
    return dict(_strict(record))


def _marker(marker: MarkerFindings, findings: Findings) -> Record:
    curve = marker.curve
    return {
        "name": marker.name,
        "label": marker.label,
        "group": marker.group,
        "direction": curve.direction,
        "n_positive": curve.n_positive,
        "n_negative": curve.n_negative,
        "n_dropped": curve.n_dropped,
        "dropped": marker.dropped,
        "n_imputed": marker.imputed[0] if marker.imputed else 0,
        "quartiles": {"positives": marker.quartiles[0], "negatives": marker.quartiles[1]},
        "auc": {**_tested(marker.auc), "se_method": findings.plan.se_method, "grade": marker.grade},
        "gini": curve.gini,
        "ks": marker.ks,
        "mann_whitney": asdict(marker.mann_whitney),
        "cutoff": _cutoff(marker),
        "cross_check": {program: _tested(auc) for program, auc in marker.peers.items()},
    }


def _cutoff(marker: MarkerFindings) -> Record | None:
    if not (cutoff := marker.cutoff):
        return None
    return {
        **_rule(cutoff.rule),
        "source": marker.cutoff_source,
        "criterion": cutoff.criterion,
        "tied": [rule.value for rule in cutoff.tied],
        **_accuracy(cutoff),
        "validated": marker.validation and _validation(marker.validation),
    }


def _validation(validation: CutoffValidation) -> Record:
    return {
        **{name: {"estimate": each.estimate} for name, each in validation.measures.items()},
        "n_resamples": validation.n_resamples,
        "low": validation.low.value,
        "high": validation.high.value,
        "share": validation.share,
        "winners": [{**_rule(each.rule), "share": each.share} for each in validation.winners],
    }


def _rule(rule: Rule) -> Record:
    return {
        "operator": rule.operator,
        "value": rule.value,
        "midpoint": rule.midpoint,
        "label": rule.label,
    }


def _accuracy(accuracy: Accuracy) -> Record:
    return {
        **accuracy.counts._asdict(),
        "prevalence": accuracy.prevalence or accuracy.sample_prevalence,
        "measures": accuracy.measures,
    }


def _interval(estimate: Estimate) -> Record:
    return {
        "estimate": estimate.estimate,
        "low": estimate.low,
        "high": estimate.high,
        "method": estimate.method or None,
    }


def _tested(estimate: Estimate) -> Record:
    return {**_interval(estimate), "se": estimate.se, "p": estimate.p}


def _strict(value: Any) -> Any:
    """Only what JSON has: an undefined or infinite number becomes None."""
    match value:
        case Estimate():
            return _strict(_interval(value))
        case float():
            return float(value) if math.isfinite(value) else None
        case Mapping():
            return {key: _strict(each) for key, each in value.items()}
        case tuple() if hasattr(value, "_asdict"):
            return _strict(value._asdict())
        case tuple() | list():
            return [_strict(each) for each in value]
    return value
