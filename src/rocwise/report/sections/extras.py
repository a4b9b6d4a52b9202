"""The analyses made on request: other criteria, zones, parts of the curve and smooth curves."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from rocwise.report.cell import Cell
from rocwise.report.document import Block, Table, column
from rocwise.report.sections.accuracy import out_of_bag_cell
from rocwise.report.sections.cutoff import cutoff_limits
from rocwise.report.sections.markers import identity_columns, scope_of
from rocwise.report.writer import Writer
from rocwise.stats.criteria import MAXIMISED
from rocwise.stats.cutoff import Cutoff
from rocwise.stats.measures import MEASURES
from rocwise.stats.rules import Rule
from rocwise.stats.validation import CutoffValidation
from rocwise.stats.zones import ScoreInterval
from rocwise.study.findings import Extras, Findings, MarkerFindings
from rocwise.text import terms

_OPPOSITES = {">=": "<", ">": "<=", "<=": ">", "<": ">="}
_MOST_NEAR_SHOWN = 40


def extras_section(marker: MarkerFindings, w: Writer) -> Iterator[Block]:
    extras = marker.extras
    if marker.cutoff and marker.cutoff.near:
        yield _near(marker, marker.cutoff, w)
    if extras.alternatives:
        yield _alternatives(marker, w)
    if extras.grey_zone and extras.grey_zone.zones:
        title = w.say("Grey zone: {marker}", marker=w.name(marker))
        yield _intervals(
            "grey_zone",
            title,
            marker,
            extras.grey_zone.zones,
            w,
            [w.say("Ruled out"), w.say("Grey zone"), w.say("Ruled in")],
        )
    if extras.score_intervals:
        title = w.say("Likelihood ratios of score intervals: {marker}", marker=w.name(marker))
        yield _intervals("score_intervals", title, marker, extras.score_intervals, w)


def curve_tables(findings: Findings, w: Writer) -> Iterator[Table]:
    markers = findings.markers
    if partial := {marker: marker.extras.partial for marker in markers if marker.extras.partial}:
        columns = [
            *identity_columns(list(partial), w),
            column(
                "raw",
                w.heading_with_ci(w.say("Partial AUC")),
                (w.estimate_cell(each.raw, w.four_decimals) for each in partial.values()),
            ),
            column(
                "standardised",
                w.heading_with_ci(w.say("Standardised")),
                (w.estimate_cell(each.standardised) for each in partial.values()),
            ),
        ]
        yield Table(
            "partial_auc",
            w.bracketed(
                w.say("Partial AUC"),
                w.range_of(next(iter(partial.values())).span),
            ),
            columns,
        )
    if heights := [(marker, each) for marker in markers for each in marker.extras.heights]:
        columns = [
            *identity_columns([marker for marker, _ in heights], w),
            column(
                "fixed",
                w.say("Fixed"),
                (
                    Cell(
                        w.labelled(w.say(terms.MEASURES[each.rate]), w.level(each.at)),
                        {"_rate": each.rate, "": each.at},
                        is_number=False,
                    )
                    for _, each in heights
                ),
            ),
            column(
                "measure",
                w.say("Measure"),
                (w.say(terms.MEASURES[MAXIMISED[each.rate]]) for _, each in heights),
            ),
            column(
                "estimate",
                w.heading_with_ci(w.say("Estimate")),
                (w.estimate_cell(each.other, w.percent) for _, each in heights),
            ),
        ]
        yield Table(
            "heights",
            w.say("Points on the curve"),
            columns,
            w.say("Read from the curve, between its points where needed."),
        )
    if smooth := {marker: marker.extras.smooth for marker in markers if marker.extras.smooth}:
        columns = [
            *identity_columns(list(smooth), w),
            column(
                "method",
                w.say("Method"),
                (w.say(terms.SMOOTHERS[each.method]) for each in smooth.values()),
            ),
            column("auc", w.say("AUC"), (w.estimate_cell(each.auc) for each in smooth.values())),
            column("a", "a", (w.optional_cell(each.a) for each in smooth.values())),
            column("b", "b", (w.optional_cell(each.b) for each in smooth.values())),
            column(
                "log_likelihood",
                w.say("Log-likelihood"),
                (w.optional_cell(each.log_likelihood) for each in smooth.values()),
            ),
        ]
        yield Table("smooth", w.say("Smooth curves"), columns)


def extra_sentences(extras: Extras, w: Writer) -> Iterator[str]:
    if (zone := extras.grey_zone) and zone.zones:
        ruled_out, _, ruled_in = (_scores_in(each, w) for each in zone.zones)
        yield w.say(
            "Scores {ruled_out} ruled the condition out and scores {ruled_in} ruled it in; {share} of the subjects fell in the grey zone between.",
            ruled_out=ruled_out,
            ruled_in=ruled_in,
            share=w.percent(zone.share),
        )
    elif zone:
        yield w.say(
            "There was no grey zone: one cutoff met the requirements of both ruling out and ruling in."
        )
    for each in extras.heights:
        values = {"at": w.level(each.at), "other": w.stated(each.other, w.percent)}
        if each.rate == "specificity":
            yield w.say("At a specificity of {at}, sensitivity was {other}.", **values)
        else:
            yield w.say("At a sensitivity of {at}, specificity was {other}.", **values)
    if partial := extras.partial:
        yield w.say(
            "The partial AUC ({span}) was {raw}, or {standardised} when standardised.",
            span=w.range_of(partial.span),
            raw=w.stated(partial.raw, w.four_decimals),
            standardised=w.stated(partial.standardised),
        )
    if extras.smooth:
        yield w.say("The smooth curve had an AUC of {auc}.", auc=w.stated(extras.smooth.auc))


def _near(marker: MarkerFindings, cutoff: Cutoff, w: Writer) -> Table:
    assert cutoff.choice is not None
    criterion, tally = cutoff.choice.criterion, marker.curve.tally
    heading = w.say(
        terms.MERITS[
            MAXIMISED[criterion.requirement.measure] if criterion.requirement else criterion.name
        ]
    )

    def table(rules: Sequence[Rule], **details: Any) -> Table:
        counts = [tally.counts_at(rule.cut) for rule in rules]
        columns = [
            column("cutoff", w.say("Cutoff"), map(w.rule_cell, rules)),
            column(
                "merit",
                heading,
                (
                    None
                    if criterion.requirement
                    else w.cell(criterion.sign * criterion.merit(*each))
                    for each in counts
                ),
            ),
            *(
                column(
                    name,
                    w.say(terms.MEASURES[name]),
                    [w.cell(MEASURES[name](*each), w.percent) for each in counts],
                )
                for name in ("sensitivity", "specificity")
            ),
        ]
        return Table(
            "near",
            w.say("Cutoffs within the tolerance, the best first: {marker}", marker=w.name(marker)),
            columns,
            scope=scope_of(marker),
            **details,
        )

    shown = cutoff.near[:_MOST_NEAR_SHOWN]
    return table(
        shown,
        footnote=w.rows_shown(len(shown), len(cutoff.near)),
        whole=lambda: table(cutoff.near).to_dict(),
    )


def _alternatives(marker: MarkerFindings, w: Writer) -> Table:
    cutoffs, validations = zip(*marker.extras.alternatives, strict=True)
    stabilities = [each if isinstance(each, CutoffValidation) else None for each in validations]
    columns = [
        column(
            "criterion",
            w.say("Criterion"),
            (
                w.criterion(each.choice.criterion) if each.choice else w.say("given")
                for each in cutoffs
            ),
        ),
        column("cutoff", w.say("Cutoff"), (w.rule_cell(each.rule) for each in cutoffs)),
        column(
            "cutoff",
            w.ci,
            (
                Cell(cutoff_limits(each, w), {"_low": each.low.value, "_high": each.high.value})
                if each
                else None
                for each in stabilities
            ),
        ),
        column(
            "share",
            w.say("Resamples won"),
            (w.optional_cell(each.share, w.share) if each else None for each in stabilities),
        ),
        *(
            column(
                name,
                w.say(terms.MEASURES[name]),
                [w.cell(each.measures[name], w.percent) for each in cutoffs],
            )
            for name in ("sensitivity", "specificity")
        ),
        column(
            "validated", w.say("Out of bag"), (out_of_bag_cell(each, w) for each in validations)
        ),
    ]
    return Table(
        "criteria",
        w.say("Cutoffs by criterion: {marker}", marker=w.name(marker)),
        columns,
        scope=scope_of(marker),
    )


def _intervals(
    key: str,
    title: str,
    marker: MarkerFindings,
    intervals: Sequence[ScoreInterval],
    w: Writer,
    names: Sequence[str] = (),
) -> Table:
    columns = [
        column("zone", w.say("Zone"), names or [None] * len(intervals)),
        column("scores", w.say("Scores"), (_scores_in(each, w) for each in intervals)),
        column(
            "n_positive", w.say("Positives"), (w.count_cell(each.table.tp) for each in intervals)
        ),
        column(
            "n_negative", w.say("Negatives"), (w.count_cell(each.table.fp) for each in intervals)
        ),
        column("share", w.say("Share"), (w.cell(each.share, w.percent) for each in intervals)),
        column(
            "likelihood_ratio",
            w.heading_with_ci(w.say("Likelihood ratio")),
            (w.estimate_cell(each.likelihood_ratio, w.ratio) for each in intervals),
        ),
        column(
            "probability",
            w.say("Probability of the condition"),
            (w.estimate_cell(each.probability, w.percent) for each in intervals),
        ),
    ]
    prevalence = intervals[0].table.prevalence or intervals[0].table.sample_prevalence
    return Table(
        key,
        title,
        columns,
        w.say(
            "Probabilities hold at a prevalence of {prevalence}.", prevalence=w.percent(prevalence)
        ),
        scope_of(marker),
    )


def _scores_in(interval: ScoreInterval, w: Writer) -> str:
    end = interval.end and replace(interval.end, operator=_OPPOSITES[interval.end.operator])
    return w.listing(w.rule(rule) for rule in (interval.start, end) if rule)
