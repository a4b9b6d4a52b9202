"""Which comparisons a study makes, on which rows, and by which test."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np

from rocwise.stats.comparison import (
    Comparison,
    Pair,
    Testing,
    adjusted,
    compare_paired,
    compare_unpaired,
)
from rocwise.stats.curve import Curve
from rocwise.stats.estimate import Estimate
from rocwise.stats.mcnemar import CutoffComparison
from rocwise.stats.regions import Span
from rocwise.study.arms import Part
from rocwise.study.cohort import Selection
from rocwise.study.entrants import Entrant, rows_of
from rocwise.study.findings import ComparisonFindings, MarkerFindings, Note
from rocwise.study.plan import Plan


@dataclass(frozen=True, eq=False)
class Comparer:
    """`notes` collects the reasons for comparisons that could not be made."""

    plan: Plan
    results: Mapping[Entrant, MarkerFindings]
    notes: list[Note] = field(default_factory=list)

    def comparisons(self) -> Iterator[ComparisonFindings]:
        entrants = list(self.results)
        if not all(each.curve.tally.is_whole for each in entrants):
            return
        for held_out in (True, False) if self.plan.has_test_rows else (False,):
            for name in dict.fromkeys(each.name for each in entrants):
                same = {each.arm.group or "": each for each in entrants if each.name == name}
                yield from self._independent(
                    same, held_out, "groups", marker=next(iter(same.values())).label
                )
            for arm in dict.fromkeys(each.arm for each in entrants):
                rivals = {each.name: each for each in entrants if each.arm is arm}
                if self.plan.unpaired:
                    yield from self._independent(rivals, held_out, "unpaired", group=arm.group)
                elif len(rivals) > 1:
                    yield from self._paired(rivals, held_out, arm.group)

    def _independent(
        self,
        entrants: Mapping[str, Entrant],
        held_out: bool,
        kind: Literal["groups", "unpaired"],
        *,
        group: str | None = None,
        marker: str | None = None,
    ) -> Iterator[ComparisonFindings]:
        if len(entrants) < 2:
            return
        rows = {name: self._rows(each, held_out) for name, each in entrants.items()}
        entrants = {name: each for name, each in entrants.items() if rows[name].has_both_classes}
        if len(entrants) < 2:
            return
        cohort = _part(next(iter(entrants.values())), held_out).cohort
        units = (
            cohort.clusters.codes if cohort.clusters else np.arange(len(cohort.outcome.is_positive))
        )
        members = np.concatenate([np.unique(rows[name].of(units)) for name in entrants])
        if len(np.unique(members)) < len(members):
            self._note("clusters_span" if cohort.clusters else "unpaired_overlap")
            if cohort.clusters:
                return
        curves = {name: self._curve(each, rows[name], held_out) for name, each in entrants.items()}
        testable = self._testable(curves, entrants, held_out)
        tested = None
        if len(testable) > 1:
            tested = compare_unpaired(testable, self._testing(testable), se=self.plan.se_method)
        comparison = self._completed(tested, entrants, curves)
        whole = ComparisonFindings(
            kind=kind,
            rows=self._side(held_out),
            comparison=comparison,
            labels=self._labels(entrants, kind),
            group=group,
            marker=marker,
        )
        yield from self._with_partial(whole, testable, compare_unpaired)

    def _paired(
        self, entrants: Mapping[str, Entrant], held_out: bool, group: str | None
    ) -> Iterator[ComparisonFindings]:
        part = _part(next(iter(entrants.values())), held_out)
        first, *others = (each.scores(part) for each in entrants.values())
        shared = part.cohort.complete(first, others)
        if not shared.has_both_classes:
            if not held_out:
                self._note("no_shared_rows")
            return
        curves = shared.paired_curves(
            {
                name: (scores, each.curve.direction)
                for (name, each), scores in zip(entrants.items(), [first, *others], strict=True)
            }
        )
        testable = self._testable(curves, entrants, held_out)
        tested = compare_paired(testable, self._testing(testable)) if len(testable) > 1 else None
        comparison = self._completed(tested, entrants, curves, shared)
        own_sizes = {len(part.cohort.complete(scores).subjects) for scores in (first, *others)}
        whole = ComparisonFindings(
            kind="paired",
            rows=self._side(held_out),
            group=group,
            comparison=comparison,
            labels=self._labels(entrants, "paired"),
            shared=shared.class_sizes if own_sizes != {len(shared.subjects)} else None,
            cutoffs=self._cutoffs(tested, entrants),
        )
        yield from self._with_partial(whole, testable, compare_paired)

    def _with_partial(
        self,
        whole: ComparisonFindings,
        testable: Mapping[str, Curve],
        compare: Callable[..., Comparison],
    ) -> Iterator[ComparisonFindings]:
        """The comparison of whole areas, and then any of partial ones."""
        yield whole
        if self.plan.partial and len(testable) > 1 and self.plan.n_resamples != 0:
            span = Span.of(**self.plan.partial)
            testing = replace(self._testing(testable), method="bootstrap", margin=None)
            labels = {name: whole.labels[name] for name in testable}
            yield replace(
                whole,
                comparison=compare(testable, testing, span.area),
                labels=labels,
                span=span,
                cutoffs={},
                shared=None,
            )

    def _completed(
        self,
        tested: Comparison | None,
        entrants: Mapping[str, Entrant],
        curves: Mapping[str, Curve],
        shared: Selection | None = None,
    ) -> Comparison:
        """The tested pairs, and those with a model that was fitted to these very rows."""
        names = list(entrants)
        found = {
            frozenset([pair.first, pair.second]): pair for pair in (tested.pairs if tested else ())
        }
        if tested and len(tested.curves) == len(names):
            return tested
        refitted = {name: self._validated(entrants[name], curves[name], shared) for name in names}
        pairs = []
        for i, j in self._testing(curves).pairs_of(names):
            first, second = names[i], names[j]
            if (pair := found.get(frozenset([first, second]))) is None:
                aucs = refitted[first][1], refitted[second][1]
                pair = Pair(
                    first,
                    second,
                    *aucs,
                    Estimate(aucs[0] - aucs[1]),
                    math.nan,
                    math.nan,
                    "validated",
                )
                pair = (
                    _with_nested_test(pair, refitted[first][0], refitted[second][0])
                    if shared
                    else pair
                )
            pairs.append(pair)
        return Comparison(
            adjusted(pairs), tested.omnibus if tested else None, tested.curves if tested else {}
        )

    def _validated(
        self, entrant: Entrant, curve: Curve, shared: Selection | None
    ) -> tuple[Entrant, float]:
        """The entrant on the shared rows, and its AUC there: out of bag for a model."""
        if entrant.model is None:
            return entrant, curve.auc
        model, findings = entrant.model, self.results[entrant].model
        validation = findings.validation if findings else None
        if shared and len(shared.subjects) < len(entrant.selection.subjects):
            model = model.recipe.fit(shared, entrant.arm.training.variables)
            validation = validation and model.validate(
                n_resamples=validation.n_resamples, rng=self.plan.seed
            )
        return replace(entrant, model=model), float(validation.auc) if validation else math.nan

    def _cutoffs(
        self, tested: Comparison | None, entrants: Mapping[str, Entrant]
    ) -> dict[tuple[str, str], CutoffComparison]:
        if tested is None or self.plan.cluster is not None:
            return {}
        cutoffs = {
            name: cutoff
            for name in tested.curves
            if (cutoff := self.results[entrants[name]].cutoff)
        }
        return tested.at_cutoffs(cutoffs, confidence_level=self.plan.confidence_level)

    def _rows(self, entrant: Entrant, held_out: bool) -> Selection:
        """The rows behind the entrant's own reported AUC."""
        if not held_out:
            return entrant.selection
        part = _part(entrant, held_out)
        return rows_of(part, entrant.scores(part), self.plan)

    def _curve(self, entrant: Entrant, rows: Selection, held_out: bool) -> Curve:
        return rows.curve(entrant.scores(_part(entrant, held_out)), entrant.curve.direction)

    def _testable(
        self, curves: Mapping[str, Curve], entrants: Mapping[str, Entrant], held_out: bool
    ) -> Mapping[str, Curve]:
        """No model on its own rows; and nothing at all where such a model is the reference."""
        if held_out or self.plan.like is not None:
            return curves
        fitted = {name for name, each in entrants.items() if each.model}
        if self.plan.reference in fitted:
            return {}
        return {name: curve for name, curve in curves.items() if name not in fitted}

    def _testing(self, curves: Mapping[str, Curve]) -> Testing:
        plan = self.plan
        reference = plan.reference if plan.reference in curves else None
        n_rows = max(len(curve.rows().subjects) for curve in curves.values())
        return Testing(
            plan.comparison,
            reference,
            plan.alternative,
            plan.margin,
            plan.confidence_level,
            plan.row_resamples(n_rows),
            plan.seed,
        )

    def _side(self, held_out: bool) -> Literal["held_out", "training", ""]:
        return "held_out" if held_out else "training" if self.plan.has_test_rows else ""

    def _labels(self, entrants: Mapping[str, Entrant], kind: str) -> dict[str, str]:
        return {name: name if kind == "groups" else each.label for name, each in entrants.items()}

    def _note(self, code: str) -> None:
        if Note(code) not in self.notes:
            self.notes.append(Note(code))


def _part(entrant: Entrant, held_out: bool) -> Part:
    return entrant.arm.test if held_out and entrant.arm.test else entrant.arm.training


def _with_nested_test(pair: Pair, first: Entrant, second: Entrant) -> Pair:
    """Where one's predictors are among the other's, the test of the larger candidate model."""
    for smaller, larger in (first, second), (second, first):
        own = set(smaller.model.recipe.predictors if smaller.model else [smaller.name])
        if (
            larger.model
            and own < set(larger.model.recipe.predictors)
            and (test := larger.model.test(own))
        ):
            method = "robust-score" if larger.curve.n_clusters else "likelihood-ratio"
            return replace(pair, statistic=test.statistic, df=test.df, p=test.p, method=method)
    return pair
