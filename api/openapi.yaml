# What the generated OpenAPI file says beyond the proto files.
openapiOptions:
  file:
    - file: rnago/v1/annotation.proto
      option:
        info:
          title: rnago
          description: Gene Ontology terms for human miRNAs and lncRNAs.
          version: v1
