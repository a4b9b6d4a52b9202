# Rscript cutoff.R FILE [PNG]
# Prints the seconds that cutpointr took, the in-sample Youden index and the out-of-bag one.
# With a PNG to draw, it adds pROC's AUC and interval.
arguments <- commandArgs(trailingOnly = TRUE)
suppressMessages(library(cutpointr))
rows <- read.csv(arguments[1])
set.seed(0)
took <- system.time(
  best <- cutpointr(
    rows, a, ill,
    pos_class = 1, direction = ">=", metric = youden, boot_runs = 1000, silent = TRUE
  )
)
cat(took[["elapsed"]], best$youden, mean(best$boot[[1]]$youden_oob), "")
if (length(arguments) > 1) {
  curve <- pROC::roc(rows$ill, rows$a, direction = "<", quiet = TRUE)
  png(arguments[2], width = 1200, height = 1200, res = 300)
  plot(curve)
  invisible(dev.off())
  cat(pROC::ci.auc(curve)[2])
}
