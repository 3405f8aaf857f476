"""Times loading go.obo with fastobo, pronto and goatools, and gene2go with goatools."""
import contextlib
import json
import sys
import time

import fastobo
import pronto
from goatools.anno.genetogo_reader import Gene2GoReader
from goatools.obo_parser import GODag


def fastest(runs, load):
    times = []
    for _ in range(runs):
        loaded = None  # freed outside the timing
        start = time.perf_counter()
        loaded = load()
        times.append(time.perf_counter() - start)
    return min(times), loaded


with contextlib.redirect_stdout(sys.stderr):
    ontology = {
        "fastobo": fastest(2, lambda: fastobo.load("go.obo", ordered=False))[0],
        "pronto": fastest(1, lambda: pronto.Ontology("go.obo", encoding="utf-8"))[0],
    }
    ontology["goatools"], dag = fastest(2, lambda: GODag("go.obo", optional_attrs={"relationship"}, prt=None))
    terms = {term.id: term for term in dag.values()}
    links = sum(len(term.parents | term.relationship.get("part_of", set())) for term in terms.values())
    known = set(dag)
    del dag
    annotations, reader = fastest(2, lambda: Gene2GoReader("gene2go", taxids=[9606]))

curated = sum(
    row.Evidence_Code not in ("IEA", "ND") and not any("NOT" in q for q in row.Qualifier) and row.GO_ID in known
    for row in reader.associations
)
json.dump({"ontology": ontology, "annotations": annotations, "terms": len(terms), "links": links, "curated": curated}, sys.stdout)
