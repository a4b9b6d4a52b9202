"""Findings as plain dicts and lists, for JSON."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any, TypeAlias

from rocwise import __version__
from rocwise.report.sections.size import size_paragraph
from rocwise.report.writer import Writer
from rocwise.stats.accuracy import Accuracy
from rocwise.stats.comparison import Pair
from rocwise.stats.curve import Curve
from rocwise.stats.cutoff import Cutoff
from rocwise.stats.estimate import Estimate
from rocwise.stats.rules import Rule
from rocwise.stats.validation import CutoffValidation, OutOfBag
from rocwise.stats.zones import ScoreInterval
from rocwise.study.findings import (
    Calibrated,
    ClassFindings,
    ComparisonFindings,
    Extras,
    Findings,
    HeldOut,
    MarkerFindings,
    ModelFindings,
    MulticlassFindings,
    Note,
    Skipped,
    TableFindings,
)
from rocwise.study.options import Options
from rocwise.study.screen import ScreenFindings
from rocwise.study.size import StudySize
from rocwise.study.spelling import as_command
from rocwise.study.survey import Survey

Record: TypeAlias = dict[str, Any]
SCHEMA_VERSION = 1


def study_record(findings: Findings, w: Writer) -> Record:
    omnibus_tests = [
        {**asdict(test), **_context(each)}
        for each in findings.comparisons
        if (test := each.comparison.omnibus)
    ]
    results = {
        "classes": asdict(findings.classes),
        "data": {
            "file": findings.source.file and findings.source.file.name,
            "sha256": findings.source.sha256,
        },
        "n_rows": findings.source.n_rows,
        "markers": [
            *(_marker(marker, findings) for marker in findings.markers),
            *map(_skipped, findings.skipped),
        ],
        "comparisons": [
            _pair(pair, each) for each in findings.comparisons for pair in each.comparison.pairs
        ],
        "omnibus": next(iter(omnibus_tests), None),
        "omnibus_tests": omnibus_tests,
        "imputations": findings.imputations,
    }
    return envelope(findings.plan, results, findings.notes, w)


def multiclass_record(findings: MulticlassFindings, w: Writer) -> Record:
    def contrast(marker: ClassFindings, curve: Curve, **classes: str) -> Record:
        return {**classes, **_sizes(curve), "auc": _tested(marker.areas[curve])}

    markers = [
        {
            "name": each.name,
            "hand_till": each.result.hand_till,
            "n_dropped": sum(each.dropped.values()),
            "against_rest": [
                contrast(each, curve, positive=name)
                for name, curve in each.result.against_rest.items()
            ],
            "pairs": [
                contrast(each, curve, negative=lower, positive=higher)
                for (lower, higher), curve in each.result.pairs.items()
            ],
        }
        for each in findings.markers
    ]
    return envelope(
        findings.plan, {"classes": findings.classes, "markers": markers}, findings.notes, w
    )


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


def screen_record(findings: ScreenFindings, w: Writer) -> Record:
    columns = {name: values.tolist() for name, values in findings.result.to_dict().items()}
    markers = [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
    return envelope(
        findings.plan,
        {"classes": asdict(findings.classes), "dropped": findings.dropped, "markers": markers},
        findings.notes,
        w,
    )


def size_record(size: StudySize, w: Writer) -> Record:
    results = {
        name: getattr(size, name)
        for name in (
            "question",
            "design",
            "cases",
            "controls",
            "total",
            "total_recruited",
            "auc",
            "other_auc",
            "power",
        )
    }
    return envelope(size.plan, {**results, "text": size_paragraph(size, w)}, (), w)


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
        "unit": marker.unit,
        "picked": marker.is_picked,
        **_sizes(curve),
        "dropped": marker.dropped,
        "quartiles": {"positives": marker.quartiles[0], "negatives": marker.quartiles[1]},
        "auc": {
            **_tested(marker.auc),
            "se_method": findings.plan.se_in_use,
            "grade": marker.grade,
            "error_bound": curve.auc_error_bound,
        },
        "gini": curve.gini,
        "ks": marker.ks,
        "mann_whitney": asdict(marker.mann_whitney),
        "average_precision": marker.average_precision,
        "cutoff": marker.cutoff and _cutoff(marker.cutoff, marker.out_of_bag),
        **_extras(marker.extras),
        "model": marker.model and _model(marker.model, findings.plan.confidence_level),
        "test": marker.test and _held_out(marker.test),
        "calibration": marker.calibrated and _calibration(marker.calibrated),
        "cross_check": {program: _tested(auc) for program, auc in marker.peers.items()},
    }


def _cutoff(cutoff: Cutoff, validation: OutOfBag | None = None) -> Record:
    return {
        **_rule(cutoff.rule),
        "source": "criterion" if cutoff.choice else "given",
        "criterion": cutoff.criterion,
        "estimator": cutoff.choice and cutoff.choice.estimator,
        "tied": [rule.value for rule in cutoff.tied],
        "near": [rule.value for rule in cutoff.near],
        **_accuracy(cutoff),
        "validated": validation and _validation(validation),
    }


def _validation(validation: OutOfBag) -> Record:
    record: Record = {
        name: {"estimate": each.estimate} for name, each in validation.measures.items()
    }
    record["n_resamples"] = validation.n_resamples
    if isinstance(validation, CutoffValidation):
        record |= {
            "low": validation.low.value,
            "high": validation.high.value,
            "share": validation.share,
        }
        record["winners"] = [
            {**_rule(each.rule), "share": each.share} for each in validation.winners
        ]
    return record


def _extras(extras: Extras) -> Record:
    partial, smooth, zone = extras.partial, extras.smooth, extras.grey_zone
    return {
        "alternatives": [_cutoff(*each) for each in extras.alternatives],
        "grey_zone": zone
        and {
            "rule_out": _cutoff(zone.rule_out),
            "rule_in": _cutoff(zone.rule_in),
            "share": zone.share,
        },
        "score_intervals": [_score_interval(each) for each in extras.score_intervals],
        "heights": extras.heights,
        "band": extras.band
        and {name: values.tolist() for name, values in vars(extras.band).items()},
        "partial_auc": partial
        and {**asdict(partial.span), "raw": partial.raw, "standardised": partial.standardised},
        "smooth": smooth
        and {name: getattr(smooth, name) for name in ("method", "auc", "a", "b", "log_likelihood")},
    }


def _score_interval(interval: ScoreInterval) -> Record:
    return {
        "start": interval.start and _rule(interval.start),
        "end": interval.end and _rule(interval.end),
        "n_positive": interval.table.tp,
        "n_negative": interval.table.fp,
        "likelihood_ratio": interval.likelihood_ratio,
        "probability": interval.probability,
    }


def _sizes(curve: Curve) -> Record:
    return {
        name: getattr(curve, name)
        for name in ("direction", "n_positive", "n_negative", "n_dropped")
    }


def _skipped(skipped: Skipped) -> Record:
    return {
        **vars(skipped),
        "direction": None,
        "n_dropped": sum(skipped.dropped.values()),
        "auc": None,
        "cutoff": None,
    }


def _held_out(test: HeldOut) -> Record:
    cutoff: object = test.cutoff and {**_cutoff(test.cutoff), "source": "training"}
    return {
        **_sizes(test.curve),
        "dropped": test.dropped,
        "auc": _tested(test.auc),
        "cutoff": cutoff,
    }


def _model(model: ModelFindings, confidence_level: float) -> Record:
    fit, regression = model.fit, model.fit.regression
    return {
        "coefficients": [
            {"name": each.name, **_tested(each.estimate), "odds_ratio": each.odds_ratio}
            for each in fit.coefficients
        ],
        "deviance": regression.deviance,
        "null_deviance": regression.null_deviance,
        "method": "firth" if regression.is_firth else "maximum-likelihood",
        "predictors": [
            {"name": each.name, "reference": each.reference, "kept": each.name in fit.kept}
            for each in fit.predictors
        ],
        "steps": [
            {
                "predictor": fit.design.predictors[each.term],
                "entered": each.entered,
                **asdict(each.test),
            }
            for each in regression.steps
        ],
        "test": regression.test and asdict(regression.test),
        "nagelkerke": regression.nagelkerke,
        "hosmer_lemeshow": fit.hosmer_lemeshow and asdict(fit.hosmer_lemeshow),
        "classification": model.at_half.counts,
        "validated_auc": model.validation and model.validation.auc.estimate,
        "cutoff_limits": model.validation and model.validation.cutoff_limits(confidence_level),
        "cutoff_in_own_units": model.own_units and _rule(model.own_units),
    }


def _calibration(calibrated: Calibrated) -> Record:
    each = calibrated.calibration
    return {
        "rows": calibrated.rows,
        "slope": each.slope,
        "intercept": each.intercept,
        "brier": each.brier,
    }


def _context(each: ComparisonFindings) -> Record:
    return {
        "kind": each.kind,
        "marker": each.marker,
        "group": each.group,
        "held_out": each.rows == "held_out",
        "partial": each.span and asdict(each.span),
    }


def _pair(pair: Pair, each: ComparisonFindings) -> Record:
    at_cutoffs = each.cutoffs.get((pair.first, pair.second))
    return {
        **vars(pair),
        **_context(each),
        "difference": _tested(pair.difference),
        "at_cutoffs": at_cutoffs
        and {
            name: {**vars(rates), "difference": _tested(rates.difference)}
            for name, rates in vars(at_cutoffs).items()
        },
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
