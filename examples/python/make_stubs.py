"""Generate the Python package rnago.v1 from the proto files, into a folder.

    pip install grpcio-tools googleapis-common-protos
    python3 examples/python/make_stubs.py stubs
"""

import subprocess
import sys
from pathlib import Path

from google.api import annotations_pb2

out = Path(sys.argv[1])
out.mkdir(parents=True, exist_ok=True)
api = Path(__file__).resolve().parents[2] / "api"
# googleapis-common-protos holds the Google files that ours import, one of them under another name.
google = Path(annotations_pb2.__file__).parents[2]
operations = next(google.glob("google/longrunning/operations*.proto"))
includes = [api, f"google/longrunning/operations.proto={operations}", google]
sys.exit(subprocess.call([
    sys.executable, "-m", "grpc_tools.protoc",
    *(f"--proto_path={folder}" for folder in includes),
    *(f"--{plugin}_out={out}" for plugin in ("python", "pyi", "grpc_python")),
    *(proto.relative_to(api).as_posix() for proto in api.glob("rnago/v1/*.proto")),
]))
