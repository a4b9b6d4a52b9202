import numpy as np
import pytest
from support import RULES, binormal, curve_of, naive_out_of_bag

import rocwise as rw
from rocwise.stats import choosing


@pytest.mark.parametrize("symbol", RULES)
@pytest.mark.parametrize("decimals", [0, 9])
def test_out_of_bag_matches_a_bootstrap_of_subjects(symbol, decimals):
    direction, strict = RULES[symbol]
    sign = 1 if direction == "higher" else -1
    scores = [sign * each for each in binormal(8, 12, 18, shift=1.5, decimals=decimals)]
    curve = curve_of(*scores, direction=direction)
    ours = curve.validate_cutoff(strict=strict, n_resamples=20_000, rng=0)
    sensitivity, specificity, choices = naive_out_of_bag(*scores, symbol, 2000, seed=0)
    assert (ours.sensitivity, ours.specificity) == pytest.approx(
        (sensitivity, specificity), abs=0.02
    )
    assert ours.youden == pytest.approx(ours.sensitivity + ours.specificity - 1)
    assert ours.share == pytest.approx(
        np.mean(choices == curve.cutoff(strict=strict).value), abs=0.035
    )
    for rule, share in ours.winners:
        assert share == pytest.approx(np.mean(choices == rule.value), abs=0.035)
    low, high = (
        np.quantile(choices, [tail - 0.012, tail + 0.012], method="inverted_cdf")
        for tail in (0.025, 0.975)
    )
    assert low[0] <= ours.low.value <= low[1]
    assert high[0] <= ours.high.value <= high[1]


def test_out_of_bag_matches_cutpointr(reference):
    # cutpointr 1.1.2: set.seed(1); b <- cutpointr(aSAH, s100b, outcome, pos_class = "Poor",
    #   direction = ">=", metric = youden, break_ties = min, boot_runs = 2000,
    #   boot_stratify = TRUE)$boot[[1]]; with(b, c(sum(TP_oob) / sum(TP_oob + FN_oob),
    #   sum(TN_oob) / sum(TN_oob + FP_oob), mean(optimal_cutpoint == 0.22)))
    data = reference("aSAH")
    curve = rw.roc(data["outcome"], data["s100b"], positive="Poor")
    ours = curve.validate_cutoff(n_resamples=10_000, rng=0)
    assert (ours.sensitivity, ours.specificity) == pytest.approx((0.5638, 0.8039), abs=0.01)
    assert ours.share == pytest.approx(0.5405, abs=0.035)


def test_noise_looks_useful_in_sample_but_not_out_of_bag():
    curves = [curve_of(*binormal(seed, 15, 25, shift=0, decimals=9)) for seed in range(100)]
    curves = [curve for curve in curves if curve.coordinates()["youden"].max() > 0]
    assert np.mean([curve.cutoff().youden for curve in curves]) > 0.15
    validated = [curve.validate_cutoff(n_resamples=100, rng=0).youden for curve in curves]
    assert np.mean(validated) == pytest.approx(0, abs=0.04)


def test_a_class_of_one_is_never_left_out():
    result = curve_of([5], [1, 2, 3]).validate_cutoff(rng=0)
    assert np.isnan(result.sensitivity)
    assert (result.specificity, result.share) == (1, 1)


@pytest.mark.parametrize(("symbol", "n_cases"), [(">=", 2500), ("<", 2500), (">=", 30), (">", 30)])
def test_quantile_grid_agrees_with_every_cut(monkeypatch, symbol, n_cases):
    direction, strict = RULES[symbol]
    scores = binormal(9, n_cases, 4500, shift=1 if direction == "higher" else -1, decimals=9)
    curve = curve_of(*scores, direction=direction)
    gridded = curve.validate_cutoff(strict=strict, n_resamples=600, rng=0)
    monkeypatch.setattr(choosing, "MOST_CANDIDATES", 10**9)
    exact = curve.validate_cutoff(strict=strict, n_resamples=600, rng=0)
    assert (gridded.on_grid, exact.on_grid) == (True, False)
    for name in ("sensitivity", "specificity"):
        assert getattr(gridded, name) == pytest.approx(getattr(exact, name), abs=0.025)
    assert gridded.youden == pytest.approx(exact.youden, abs=0.003 if n_cases > 30 else 0.025)
    middle = [np.quantile(each.cuts, [0.1, 0.9]) for each in (gridded, exact)]
    assert middle[0] == pytest.approx(middle[1], abs=0.05 * len(curve.tally))
