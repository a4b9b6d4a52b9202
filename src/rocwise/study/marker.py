"""The analysis of one marker or model in one arm."""

import math
from dataclasses import replace

from rocwise.data import numerals
from rocwise.data.levels import key_of
from rocwise.errors import InputError
from rocwise.stats import peers
from rocwise.stats.accuracy import Reporting
from rocwise.stats.calibration import calibrate
from rocwise.stats.curve import Curve
from rocwise.stats.cutoff import Cutoff
from rocwise.stats.descriptives import QuantileMethod, quartiles
from rocwise.stats.estimate import Estimate
from rocwise.stats.grades import grade
from rocwise.study.entrants import Entrant, rows_of
from rocwise.study.findings import Calibrated, HeldOut, MarkerFindings, ModelFindings
from rocwise.study.model import Model
from rocwise.study.plan import Plan


def study_marker(entrant: Entrant, plan: Plan) -> MarkerFindings:
    curve = entrant.curve
    cutoff = _cutoff(entrant.name, curve, plan)
    test = _held_out(entrant, cutoff, plan)
    if cutoff and test and test.cutoff:
        cutoff = replace(cutoff, rule=replace(cutoff.rule, printed=test.cutoff.rule.printed))
    model = _model(entrant.model, cutoff, plan) if entrant.model else None
    auc, validation = area(curve, plan), None
    if model and not plan.like:
        # The interval's own test would take a fitted model's optimism for evidence.
        auc = replace(auc, p=model.fit.regression.test.p if model.fit.regression.test else math.nan)
    if not model and cutoff and cutoff.criterion and (n_resamples := _resamples(curve, plan)):
        validation = curve.validate_cutoff(
            strict=plan.strict,
            n_resamples=n_resamples,
            rng=plan.seed,
            confidence_level=plan.confidence_level,
        )
    honest_auc = (
        model.validation.auc if model and model.validation and model.validation.auc >= 0 else auc
    )
    mann_whitney = curve.mann_whitney()
    return MarkerFindings(
        name=entrant.name,
        label=entrant.label,
        group=entrant.arm.group,
        curve=curve,
        dropped=entrant.selection.dropped,
        quartiles=quartiles(curve.tally, _quantile_method(curve, plan)),
        auc=auc,
        grade=grade(honest_auc, plan.grade_scale),
        mann_whitney=type(mann_whitney)(mann_whitney.u) if model else mann_whitney,
        ks=curve.ks,
        average_precision=curve.average_precision(
            confidence_level=plan.confidence_level,
            n_resamples=_resamples(curve, plan),
            rng=plan.seed,
        ),
        peers=_peers(curve, plan),
        cutoff=cutoff,
        validation=validation,
        model=model,
        test=test,
        calibrated=_calibrated(entrant, model, test, plan),
    )


def area(curve: Curve, plan: Plan) -> Estimate:
    if not curve.tally.is_whole:
        return Estimate(curve.auc)
    if plan.like == "spss" and plan.interval is None:
        return peers.spss_auc(curve, plan.confidence_level, plan.se_method)
    return curve.auc_interval(
        plan.interval_method, confidence_level=plan.confidence_level, se=plan.se_method
    )


def given_score(text: str, curve: Curve, plan: Plan) -> float | str:
    """A score that the user typed: one of the scale's labels, or a number."""
    for label in curve.labels.values():
        if key_of(label) == key_of(text):
            return label
    has_comma = numerals.COMMA in text
    if has_comma and numerals.is_ambiguous(text) and plan.decimal is None:
        raise InputError("ambiguous_cutoff", value=text)
    number = numerals.parse(
        text, numerals.COMMA if has_comma and plan.decimal == "comma" else numerals.POINT
    )
    return text if number is None else number


def _resamples(curve: Curve, plan: Plan) -> int:
    if not curve.tally.is_whole:
        return 0
    return plan.row_resamples(len(curve.rows().subjects) if curve.n_clusters else 0)


def _cutoff(name: str, curve: Curve, plan: Plan) -> Cutoff | None:
    if name in plan.cutoff:
        return curve.at(
            given_score(plan.cutoff[name], curve, plan), strict=plan.strict, **plan.reporting
        )
    return curve.cutoff(strict=plan.strict, **plan.reporting) if curve.has_cutoff() else None


def _held_out(entrant: Entrant, cutoff: Cutoff | None, plan: Plan) -> HeldOut | None:
    if (part := entrant.arm.test) is None:
        return None
    scores = entrant.scores(part)
    if not (rows := rows_of(part, scores, plan)).has_both_classes:
        return None
    curve = rows.curve(scores, entrant.curve.direction)
    applied = None
    if cutoff:
        ruler = curve.ruler(strict="=" not in cutoff.operator)
        cut = ruler.given(cutoff.value).cut
        # The printed rule must give the printed table in these rows too.
        printed = (
            cutoff.rule.printed if ruler.given(cutoff.rule.printed).cut == cut else cutoff.value
        )
        applied = curve.assess(
            replace(cutoff.rule, cut=cut, printed=printed), Reporting(**plan.reporting)
        )
    return HeldOut(curve, rows.dropped, area(curve, plan), applied)


def _model(model: Model, cutoff: Cutoff | None, plan: Plan) -> ModelFindings:
    curve, validation = model.curve, None
    if curve.tally.is_whole and (n_resamples := plan.row_resamples(len(model.design.subjects))):
        fixed = cutoff.value if cutoff and not cutoff.criterion else None
        validation = model.validate(
            cutoff=fixed, strict=plan.strict, n_resamples=n_resamples, rng=plan.seed
        )
    return ModelFindings(
        model,
        validation,
        curve.at(0.5, **plan.reporting),
        model.in_own_units(cutoff.rule) if cutoff else None,
    )


def _calibrated(
    entrant: Entrant, model: ModelFindings | None, test: HeldOut | None, plan: Plan
) -> Calibrated | None:
    """On the most honest rows at hand: on its own rows, a model looks perfect by construction."""
    if model is None and entrant.name not in plan.probability:
        return None
    level = plan.confidence_level
    if test:
        return Calibrated("held_out", test.curve.calibration(confidence_level=level))
    if model and model.validation and model.validation.auc >= 0:
        return Calibrated("out_of_bag", calibrate(model.validation.predictions, level))
    return Calibrated(
        "apparent" if model else "all", entrant.curve.calibration(confidence_level=level)
    )


def _quantile_method(curve: Curve, plan: Plan) -> QuantileMethod:
    if curve.labels:
        return "observed"
    return "weibull" if plan.like == "spss" else "linear"


def _peers(curve: Curve, plan: Plan) -> dict[str, Estimate]:
    if plan.like or curve.n_clusters or not curve.tally.is_whole:
        return {}
    return {
        "SPSS": peers.spss_auc(curve, plan.confidence_level),
        "pROC": peers.proc_auc(curve, plan.confidence_level),
        "scikit-learn": Estimate(curve.auc),
    }
