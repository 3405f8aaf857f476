# Paths are relative to the repository's root, where scripts/generate runs.
version: v2
plugins:
  # Taken from the product's module, so that it matches the protobuf runtime.
  - local: [go, run, google.golang.org/protobuf/cmd/protoc-gen-go]
    out: api
    opt: paths=source_relative
  - local: [go, -C, tools, tool, protoc-gen-go-grpc]
    out: api
    opt: paths=source_relative
  - local: [go, -C, tools, tool, protoc-gen-grpc-gateway]
    out: api
    opt: paths=source_relative
  - local: [go, -C, tools, tool, protoc-gen-openapiv2]
    out: api
    strategy: all
    types: [rnago.v1.AnnotationService]
    opt:
      - allow_merge=true
      - merge_file_name=openapi
      - openapi_configuration=../api/openapi.yaml
      - openapi_naming_strategy=simple
      - json_names_for_fields=false
