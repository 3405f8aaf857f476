"""LIBSVM through scikit-learn, term by term. Arguments: dimensions, C, gamma, number of sampled terms."""
import json
import sys
import time

import numpy as np
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.svm import SVC

dimensions, c, gamma, terms = int(sys.argv[1]), float(sys.argv[2]), float(sys.argv[3]), int(sys.argv[4])
vectors = np.fromfile("svm-vectors", np.float32).reshape(-1, dimensions).astype(np.float64)
queries = np.fromfile("svm-queries", np.float32).reshape(-1, dimensions).astype(np.float64)


def timed(work):
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result


def machine(kernel):
    return SVC(C=c, gamma=gamma, kernel=kernel, probability=True, cache_size=1000, random_state=1)


gram_seconds, gram = timed(lambda: rbf_kernel(vectors.astype(np.float32), gamma=gamma))
results, models = [], []
for term in range(terms):
    rows = np.fromfile(f"svm-rows-{term}", np.int32)
    labels = np.repeat([1, -1], len(rows) // 2)
    runs = 3 if len(rows) < 500 else 1
    fits = [timed(lambda: machine("rbf").fit(vectors[rows], labels)) for _ in range(runs)]
    shared = [timed(lambda: machine("precomputed").fit(gram[np.ix_(rows, rows)], labels)) for _ in range(runs)]
    optimum = SVC(C=c, kernel="precomputed", tol=1e-7).fit(rbf_kernel(vectors[rows], gamma=gamma), labels)
    model = fits[0][1]
    models.append(model)
    results.append({
        "Train": min(seconds for seconds, _ in fits),
        "TrainOnGram": min(seconds for seconds, _ in shared),
        "Optimum": optimum.decision_function(rbf_kernel(queries, vectors[rows], gamma=gamma)).tolist(),
        "Decisions": model.decision_function(queries).tolist(),
        "Probabilities": model.predict_proba(queries)[:, 1].tolist(),
    })

# One query goes through the terms in turn. This private method is LIBSVM's
# predict without scikit-learn's checks of the input, which would cost more than it does.
answers = [[timed(lambda: model._dense_predict_proba(queries[i:i + 1]))[0] for model in models] for i in range(50)]
for result, seconds in zip(results, np.median(answers, axis=0)):
    result["Answer"] = seconds

json.dump({"Gram": gram_seconds, "Terms": results}, sys.stdout)
