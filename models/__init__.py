"""All computing: predictors, rankers, degree rules and their evaluation."""
