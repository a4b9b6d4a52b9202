"""The works that reports cite: the form used in a sentence, and the full reference."""

from typing import NamedTuple


class Reference(NamedTuple):
    citation: str
    entry: str


REFERENCES = {
    "clopper": Reference(
        "Clopper & Pearson, 1934",
        "Clopper, C. J., & Pearson, E. S. (1934). The use of confidence or fiducial limits illustrated in the case of the binomial. Biometrika, 26(4), 404–413.",
    ),
    "delong": Reference(
        "DeLong et al., 1988",
        "DeLong, E. R., DeLong, D. M., & Clarke-Pearson, D. L. (1988). Comparing the areas under two or more correlated receiver operating characteristic curves: A nonparametric approach. Biometrics, 44(3), 837–845.",
    ),
    "efron": Reference(
        "Efron & Tibshirani, 1997",
        "Efron, B., & Tibshirani, R. (1997). Improvements on cross-validation: The .632+ bootstrap method. Journal of the American Statistical Association, 92(438), 548–560.",
    ),
    "hanley": Reference(
        "Hanley & McNeil, 1982",
        "Hanley, J. A., & McNeil, B. J. (1982). The meaning and use of the area under a receiver operating characteristic (ROC) curve. Radiology, 143(1), 29–36.",
    ),
    "hosmer": Reference(
        "Hosmer et al., 2013",
        "Hosmer, D. W., Lemeshow, S., & Sturdivant, R. X. (2013). Applied logistic regression (3rd ed.). Wiley.",
    ),
    "mercaldo": Reference(
        "Mercaldo et al., 2007",
        "Mercaldo, N. D., Lau, K. F., & Zhou, X. H. (2007). Confidence intervals for predictive values with an emphasis to case-control studies. Statistics in Medicine, 26(10), 2170–2183.",
    ),
    "newcombe": Reference(
        "Newcombe, 2006",
        "Newcombe, R. G. (2006). Confidence intervals for an effect size measure based on the Mann-Whitney statistic. Part 2: Asymptotic methods and evaluation. Statistics in Medicine, 25(4), 559–573.",
    ),
    "simel": Reference(
        "Simel et al., 1991",
        "Simel, D. L., Samsa, G. P., & Matchar, D. B. (1991). Likelihood ratios with confidence: Sample size estimation for diagnostic test studies. Journal of Clinical Epidemiology, 44(8), 763–770.",
    ),
    "wilson": Reference(
        "Wilson, 1927",
        "Wilson, E. B. (1927). Probable inference, the law of succession, and statistical inference. Journal of the American Statistical Association, 22(158), 209–212.",
    ),
    "youden": Reference(
        "Youden, 1950",
        "Youden, W. J. (1950). Index for rating diagnostic tests. Cancer, 3(1), 32–35.",
    ),
}
