"""rnago's stacked denoising autoencoder in PyTorch: the same layers, loss, noise, batches and optimiser.

The first layer reads its sparse input with embedding_bag, and decodes only the entries in the loss with sampled_addmm,
which is faster than a dense decoder.
"""
import json, os, sys, time, warnings

import numpy as np
import torch
import torch.nn.functional as F
from scipy import sparse

warnings.filterwarnings("ignore", "Sparse")
o = json.loads(sys.argv[1])
torch.manual_seed(o["Seed"])
torch.set_num_threads(len(os.sched_getaffinity(0)))
random, INPUT_LENGTH = np.random.default_rng(o["Seed"]), 12
ppmi = sparse.csr_array((np.fromfile("values", np.float32), np.fromfile("columns", np.int32), np.fromfile("starts", np.int32)))
n = ppmi.shape[0]


class SparseInput:
    width = n

    def load(self, rows):
        self.x = ppmi[rows.numpy()]

    def project(self, encoder, noise):
        x = self.x
        scale = np.repeat(INPUT_LENGTH / np.sqrt((x * x).sum(axis=1)), np.diff(x.indptr))
        values = F.dropout(torch.from_numpy(x.data * scale), noise)
        return F.embedding_bag(torch.from_numpy(x.indices), encoder, torch.from_numpy(x.indptr), mode="sum",
                               per_sample_weights=values, include_last_offset=True)

    def loss(self, code, decoder, bias):
        x = self.x
        zeros = sparse.csr_array((np.full(x.nnz, 1e-30, np.float32), random.integers(n, size=x.nnz, dtype=np.int32), x.indptr.copy()), x.shape)
        zeros.sum_duplicates()
        x = x + zeros
        starts, columns = torch.from_numpy(x.indptr).long(), torch.from_numpy(x.indices).long()
        offsets = bias[columns] - torch.from_numpy(x.data)
        pattern = torch.sparse_csr_tensor(starts, columns, torch.zeros(x.nnz), x.shape, check_invariants=False)
        return (torch.sparse.sampled_addmm(pattern, code, decoder.T).values() + offsets).square().sum() / 2


class DenseInput:
    def __init__(self, codes):
        self.codes, self.width = codes, codes.shape[1]

    def load(self, rows):
        self.x = self.codes[rows]

    def project(self, encoder, noise):
        return F.dropout(self.x, noise) @ encoder

    def loss(self, code, decoder, bias):
        return F.mse_loss(F.linear(code, decoder, bias), self.x, reduction="sum") / 2


def layer(data, width):
    encoder = torch.nn.init.xavier_uniform_(torch.empty(data.width, width))
    parameters = [p.requires_grad_() for p in (encoder, torch.zeros(width), encoder.clone(), torch.zeros(data.width))]
    encoder, bias, decoder, decoder_bias = parameters

    def encode(rows, noise):
        data.load(rows)
        return torch.tanh(data.project(encoder, noise) + bias)

    adam = torch.optim.Adam(parameters, o["Rate"], fused=True)
    for _ in range(o["Epochs"]):
        for rows in torch.randperm(n).split(o["Batch"]):
            adam.zero_grad()
            data.loss(encode(rows, o["Noise"]), decoder, decoder_bias).backward()
            adam.step()
    with torch.no_grad():
        return DenseInput(torch.cat([encode(rows, 0) for rows in torch.arange(n).split(o["Batch"])]))


torch.optim.Adam([torch.zeros(1, requires_grad=True)])  # its first use imports much
start = time.perf_counter()
data = SparseInput()
for width in o["Hidden"] + [o["Dimensions"]]:
    data = layer(data, width)
seconds = time.perf_counter() - start
data.codes.numpy().tofile("vectors")
print(json.dumps({"Seconds": seconds}))
