# What pROC and cutpointr give for each data set in a file. Usage: Rscript peers.R IN.csv OUT.csv
# pROC comes last, since both packages have a `roc` and an `auc`.
suppressMessages({library(cutpointr); library(pROC)})
files <- commandArgs(trailingOnly = TRUE)

analyse <- function(d) {
  curve <- function(x) roc(d$truth, x, levels = 0:1, direction = "<", quiet = TRUE)
  a <- curve(d$a)
  b <- curve(d$b)
  limits <- ci.auc(a)
  best <- cutpointr(d$a, d$truth, pos_class = 1, direction = ">=", metric = youden,
                    break_ties = min, tol_metric = 1e-12, silent = TRUE)
  data.frame(
    auc = as.numeric(auc(a)), se = sqrt(var(a)), low = limits[1], high = limits[3],
    midpoint = min(coords(a, "best")$threshold),
    partial = as.numeric(auc(a, partial.auc = c(1, 0.8))),
    height = coords(a, 0.83, input = "specificity", ret = "sensitivity")[[1]],
    paired = roc.test(a, b, paired = TRUE)$p.value,
    unpaired = roc.test(a, b, paired = FALSE)$p.value,
    cutoff = best$optimal_cutpoint, youden = best$youden
  )
}

data <- read.csv(files[1])
write.csv(do.call(rbind, suppressWarnings(lapply(split(data, data$set), analyse))), files[2], row.names = FALSE)
