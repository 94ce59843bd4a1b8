# What a user of R would write: Rscript peer.R FILE FORMULA SEPARATOR
args <- commandArgs(trailingOnly = TRUE)
data <- if (args[3] == ";") read.csv2(args[1]) else read.csv(args[1])
print(summary(lm(as.formula(args[2]), data)))
