"""Ask a server for the terms of some RNAs over one gRPC stream, with the stubs from make_stubs.py.

    PYTHONPATH=stubs python3 examples/python/annotate_grpc.py localhost:50051 hsa-miR-122-5p H19
"""

import sys

import grpc
from rnago.v1.annotation_pb2 import AnnotateRNARequest
from rnago.v1.annotation_pb2_grpc import AnnotationServiceStub

address, *ids = sys.argv[1:]
with grpc.insecure_channel(address) as channel:
    requests = (AnnotateRNARequest(id=rna_id, limit=5) for rna_id in ids)
    for reply in AnnotationServiceStub(channel).StreamAnnotateRNA(requests, timeout=60):
        if reply.HasField("error"):
            sys.exit(reply.error.message)
        for annotation in reply.response.annotations:  # a precursor has one for each arm
            for term in annotation.terms:
                print(annotation.rna.name, term.id, f"{term.score:.3f}", term.name, sep="\t")
