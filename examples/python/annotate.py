"""Ask a server for the terms of some RNAs over HTTP/JSON, with the standard library only.

    python3 examples/python/annotate.py http://localhost:8080 hsa-miR-122-5p H19
"""

import json
import sys
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import urlopen

server, *ids = sys.argv[1:]
for rna_id in ids:
    query = urlencode({"id": rna_id, "limit": 5})
    try:
        with urlopen(f"{server}/v1/rnas:annotate?{query}", timeout=60) as response:
            reply = json.load(response)
    except HTTPError as error:
        sys.exit(json.load(error)["message"])
    for annotation in reply["annotations"]:  # a precursor has one for each arm
        for term in annotation["terms"]:
            print(annotation["rna"]["name"], term["id"], f"{term['score']:.3f}", term["name"], sep="\t")
