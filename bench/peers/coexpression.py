"""Each RNA's most correlated partners by NumPy in float32, in blocks of rows on all cores. The best block size counts."""
import json, os, sys, time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from threadpoolctl import threadpool_info, threadpool_limits

threadpool_limits(1)  # blocks are the threads, so that selection is parallel too
samples, keep = int(sys.argv[1]), int(sys.argv[2])
tables = [np.fromfile(name, np.float32).reshape(-1, samples) for name in ("proteins", "lncrnas", "mirnas")]


def standardized(x):
    x = x[np.ptp(x, axis=1) > 0]
    x = x - x.mean(axis=1, keepdims=True)
    return x / np.linalg.norm(x, axis=1, keepdims=True)


def neighbours(pool, size, rows, columns):
    def block(lo):
        r = rows[lo:lo + size] @ columns.T
        if rows is columns:
            np.fill_diagonal(r[:, lo:], 0)
        best = np.argpartition(r, -keep, axis=1)[:, -keep:].copy()
        return best, np.take_along_axis(r, best, axis=1).clip(0)

    return list(pool.map(block, range(0, len(rows), size))) if len(columns) else []


def run(size):
    start = time.perf_counter()
    proteins, lncrnas, mirnas = map(standardized, tables)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        found = neighbours(pool, size, lncrnas, proteins) + neighbours(pool, size, lncrnas, lncrnas) + neighbours(pool, size, mirnas, mirnas)
    return time.perf_counter() - start, sum(float(r.sum(dtype=np.float64)) for _, r in found)


seconds, total = min(run(size) for size in (32, 64, 128) * 2)
print(json.dumps({"Seconds": seconds, "Sum": total, "Kernel": threadpool_info()[0]["architecture"]}))
