# What R does in the benchmark: read, drop duplicates, fill gaps, fit, and score a hold-out.
args <- commandArgs(trailingOnly = TRUE)
table <- unique(read.csv(args[1], sep = args[3], dec = if (args[3] == ";") "," else "."))
table[] <- lapply(table, function(column) {
  if (is.numeric(column)) replace(column, is.na(column), mean(column, na.rm = TRUE))
  else factor(replace(column, is.na(column), "NA"))
})
y <- table[[args[2]]]
X <- model.matrix(reformulate(".", args[2]), table)
set.seed(0)
part <- sample(cut(seq_along(y), length(y) * c(0, 0.6, 0.8, 1), labels = FALSE))
w <- coef(lm(y[part == 1] ~ X[part == 1, ] - 1))
w[is.na(w)] <- 0
for (k in 2:3) print(sqrt(mean((y[part == k] - X[part == k, ] %*% w)^2)))
