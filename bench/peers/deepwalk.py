"""DeepWalk by gensim, from a corpus file and without subsampling. Only training is timed."""
import json, os, sys, time

os.environ["OMP_NUM_THREADS"] = "1"  # gensim's workers are the threads
import numpy as np
from gensim.models import Word2Vec

o = json.loads(sys.argv[1])
starts, columns = np.fromfile("starts", np.int32), np.fromfile("columns", np.int32)
reach = np.concatenate([[0], np.cumsum(np.fromfile("values", np.float32), dtype=np.float64)])
n, random = len(starts) - 1, np.random.default_rng(o["Seed"])

steps = [np.concatenate([random.permutation(n) for _ in range(o["Walks"])])]
while len(steps) < o["Length"]:
    first, end = starts[steps[-1]], starts[steps[-1] + 1]
    edges = np.searchsorted(reach, random.uniform(reach[first], reach[end])) - 1
    steps.append(columns[edges.clip(first, end - 1)])
np.savetxt("walks.txt", np.transpose(steps), fmt="%d")

model = Word2Vec(vector_size=o["Dimensions"], window=o["Window"], sg=1, hs=1, negative=0, sample=0,
                 min_count=0, workers=len(os.sched_getaffinity(0)), seed=o["Seed"])
model.build_vocab(corpus_file="walks.txt")
start = time.perf_counter()
model.train(corpus_file="walks.txt", total_words=model.corpus_total_words, epochs=1)
seconds = time.perf_counter() - start
model.wv[[str(node) for node in range(n)]].tofile("vectors")
print(json.dumps({"Seconds": seconds}))
