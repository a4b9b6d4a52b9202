"""The analysis of one marker."""

from rocwise.data import numerals
from rocwise.data.levels import key_of
from rocwise.errors import InputError
from rocwise.stats import peers
from rocwise.stats.curve import Curve
from rocwise.stats.cutoff import Cutoff
from rocwise.stats.descriptives import QuantileMethod, quartiles
from rocwise.stats.estimate import Estimate
from rocwise.stats.grades import grade
from rocwise.study.cohort import Selection
from rocwise.study.findings import MarkerFindings
from rocwise.study.plan import Plan


def study_marker(
    name: str, label: str, curve: Curve, selection: Selection, plan: Plan
) -> MarkerFindings:
    cutoff = _cutoff(name, curve, plan)
    validation = None
    if cutoff and cutoff.criterion and plan.n_resamples and curve.tally.is_whole:
        validation = curve.validate_cutoff(
            strict=plan.strict,
            n_resamples=plan.n_resamples,
            rng=plan.seed,
            confidence_level=plan.confidence_level,
        )
    return MarkerFindings(
        name=name,
        label=label,
        curve=curve,
        dropped=selection.dropped,
        quartiles=quartiles(curve.tally, _quantile_method(curve, plan)),
        auc=area(curve, plan),
        grade=grade(curve.auc, plan.grade_scale),
        mann_whitney=curve.mann_whitney(),
        ks=curve.ks,
        peers=_peers(curve, plan),
        cutoff=cutoff,
        validation=validation,
    )


def area(curve: Curve, plan: Plan) -> Estimate:
    if not curve.tally.is_whole:
        return Estimate(curve.auc)
    if plan.like == "spss" and plan.interval is None:
        return peers.spss_auc(curve, plan.confidence_level, plan.se_method)
    return curve.auc_interval(
        plan.interval_method, confidence_level=plan.confidence_level, se=plan.se_method
    )


def _cutoff(name: str, curve: Curve, plan: Plan) -> Cutoff | None:
    if name in plan.cutoff:
        return curve.at(
            given_score(plan.cutoff[name], curve, plan), strict=plan.strict, **plan.reporting
        )
    return curve.cutoff(strict=plan.strict, **plan.reporting) if curve.has_cutoff() else None


def given_score(text: str, curve: Curve, plan: Plan) -> float | str:
    """A score that the user typed: one of the scale's labels, or a number."""
    for label in curve.labels.values():
        if key_of(label) == key_of(text):
            return label
    if numerals.COMMA in text and numerals.is_ambiguous(text) and plan.decimal is None:
        raise InputError("ambiguous_cutoff", value=text)
    number = numerals.parse(
        text,
        numerals.COMMA if plan.decimal == "comma" and numerals.COMMA in text else numerals.POINT,
    )
    return text if number is None else number


def _quantile_method(curve: Curve, plan: Plan) -> QuantileMethod:
    if curve.labels:
        return "observed"
    return "weibull" if plan.like == "spss" else "linear"


def _peers(curve: Curve, plan: Plan) -> dict[str, Estimate]:
    if plan.like or not curve.tally.is_whole:
        return {}
    return {
        "SPSS": peers.spss_auc(curve, plan.confidence_level),
        "pROC": peers.proc_auc(curve, plan.confidence_level),
        "scikit-learn": Estimate(curve.auc),
    }
