"""LIBSVM through scikit-learn, term by term, on the examples that rnago drew."""
