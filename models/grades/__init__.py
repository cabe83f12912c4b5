"""Grade prediction: the holistic regressor, the CF grader and the default that joins them."""
