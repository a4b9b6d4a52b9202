"""The answer: one row for each marker, and the curves."""

from collections.abc import Iterator
from functools import partial

from rocwise.report.cell import Cell
from rocwise.report.document import Block, Figure, Table, column
from rocwise.report.figures.roc import Trace, draw_roc
from rocwise.report.sections.markers import identity_columns
from rocwise.report.writer import Writer
from rocwise.study.findings import Findings, MarkerFindings
from rocwise.text import terms


def summary_table(findings: Findings, w: Writer) -> Table:
    markers = findings.markers
    cutoffs = [marker.cutoff for marker in markers]
    columns = [
        *identity_columns(markers, w),
        column("auc", w.heading_with_ci(w.say("AUC")), (w.estimate_cell(m.auc) for m in markers)),
        column("p", w.say("p"), (w.p_cell(m.auc.p) for m in markers)),
        column("cutoff", w.say("Cutoff"), (w.rule_cell(c.rule) if c else None for c in cutoffs)),
        *(
            column(
                name,
                w.say(terms.SHORT_MEASURES[name]),
                (w.cell(c.measures[name], w.percent) if c else None for c in cutoffs),
            )
            for name in ("sensitivity", "specificity", "ppv", "npv")
        ),
        column("validated", w.say("Out of bag"), (_out_of_bag(m, w) for m in markers)),
    ]
    return Table(
        "summary", w.say("Diagnostic accuracy"), columns, w.sentences(_footnotes(findings, w))
    )


def _out_of_bag(marker: MarkerFindings, w: Writer) -> Cell | None:
    if not (validation := marker.validation):
        return None
    values = {
        "_sensitivity": float(validation.sensitivity),
        "_specificity": float(validation.specificity),
    }
    return Cell(" / ".join(map(w.percent, values.values())), values, style="percent")


def _footnotes(findings: Findings, w: Writer) -> Iterator[str]:
    yield w.say("AUC: area under the ROC curve. CI: confidence interval. p tests an AUC of 0.5.")
    if any(marker.cutoff for marker in findings.markers):
        if (prevalence := findings.plan.prevalence) is None:
            yield w.say(
                "PPV and NPV: positive and negative predictive value at the sample's prevalence."
            )
        else:
            yield w.say(
                "PPV and NPV: positive and negative predictive value at a prevalence of {prevalence}.",
                prevalence=w.level(prevalence),
            )
    if any(marker.validation for marker in findings.markers):
        yield w.say(
            "Out of bag: sensitivity / specificity in subjects left out when the cutoff is chosen anew in each resample."
        )


def roc_figures(findings: Findings, w: Writer) -> Iterator[Block]:
    traces = [Trace(w.name(m), m.curve, m.auc, m.cutoff) for m in findings.markers]
    title = w.say("ROC curve") if len(traces) == 1 else w.say("ROC curves")
    if any(trace.cutoff for trace in traces):
        title = w.say("{title}. A dot marks the cutoff, and the diagonal is chance.", title=title)
    yield Figure("roc", title, partial(draw_roc, traces=traces), (5.2, 5.2))
