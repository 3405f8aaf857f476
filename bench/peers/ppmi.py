"""Restart walk and PPMI by SciPy in float32, in blocks of start nodes on all cores.

The first two steps are sparse products and the rest sparse times dense, which beats either alone.
"""
import json, os, sys, time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from scipy import sparse

o = json.loads(sys.argv[1])
steps, alpha, keep, BLOCK = o["Steps"], o["Continue"], o["Keep"], 64
graph = sparse.csr_array((np.fromfile("values", np.float32), np.fromfile("columns", np.int32), np.fromfile("starts", np.int32)))
n = graph.shape[0]

start = time.perf_counter()
forward = sparse.diags_array(1 / graph.sum(axis=1)) @ graph
backward = forward.T.tocsr()
# The sum of the distributions is a polynomial in the transition matrix, with these coefficients from the highest.
shares = [alpha**k * ((1 - alpha) * (steps - k) + (k > 0)) for k in range(steps, -1, -1)]
mass = np.zeros(n)
for share in shares:
    mass = backward @ mass + share
rarity = (n / mass).astype(np.float32)
identity = sparse.eye_array(n, dtype=np.float32, format="csr")


def block(lo):
    home = identity[lo:lo + BLOCK]
    walkers = np.arange(home.shape[0])
    visits = ((shares[0] * forward[lo:lo + BLOCK] + shares[1] * home) @ forward).T.toarray(order="C")
    visits[lo + walkers, walkers] += shares[2]
    for share in shares[3:]:
        visits = backward @ visits
        visits[lo + walkers, walkers] += share
    ratios = np.multiply(visits.T, rarity, order="C")
    best = np.argpartition(ratios, -keep, axis=1)[:, -keep:].copy()
    return best, np.log(np.maximum(np.take_along_axis(ratios, best, axis=1), 1))


with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
    columns, values = map(np.vstack, zip(*pool.map(block, range(0, n, BLOCK))))
seconds = time.perf_counter() - start
print(json.dumps({"Seconds": seconds, "Sums": values.sum(axis=1, dtype=np.float64).tolist()}))
