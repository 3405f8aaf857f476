version: "2"
linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - intrange
    - misspell
    - nilerr
    - unconvert
    - usetesting
  settings:
    depguard:
      rules: # imports point one way; docs/architecture.md has the tree
        flags:
          files: ["$all", "!${base-path}/cmd/**", "!${base-path}/bench/**", "!**/main.go", "!$test"]
          deny:
            - pkg: github.com/spf13/
            - pkg: flag$
        wire:
          files: ["$all", "!${base-path}/api/**", "!${base-path}/server/**", "!${base-path}/cmd/**", "!${base-path}/bench/**", "!${base-path}/examples/**", "!${base-path}/tools/**", "!${base-path}/internal/client/**", "!${base-path}/internal/render/**", "!$test"]
          deny:
            - pkg: rnago/api
            - pkg: rnago/server
            - pkg: rnago/internal/client
            - pkg: google.golang.org/grpc
            - pkg: google.golang.org/protobuf
        libraries:
          files: ["${base-path}/classifier/**", "${base-path}/embedding/**", "${base-path}/ontology/**", "${base-path}/matrix/**", "${base-path}/internal/numeric/**", "!$test"]
          deny:
            - pkg: rnago/internal/data
            - pkg: rnago/internal/evidence
            - pkg: rnago/internal/method
            - pkg: rnago/internal/model
            - pkg: rnago/internal/train
            - pkg: rnago/internal/eval
            - pkg: rnago/internal/store
            - pkg: rnago/internal/query
            - pkg: rnago/internal/render
        data:
          files: ["${base-path}/internal/data/**", "!$test"]
          deny:
            - pkg: rnago/internal/evidence
            - pkg: rnago/internal/method
            - pkg: rnago/internal/model
            - pkg: rnago/internal/train
            - pkg: rnago/internal/eval
            - pkg: rnago/internal/store
            - pkg: rnago/internal/query
            - pkg: rnago/internal/render
        evidence:
          files: ["${base-path}/internal/evidence/**", "!$test"]
          deny:
            - pkg: rnago/internal/method
            - pkg: rnago/internal/train
            - pkg: rnago/internal/eval
            - pkg: rnago/internal/store
            - pkg: rnago/internal/query
            - pkg: rnago/internal/render
        method:
          files: ["${base-path}/internal/method/**", "!$test"]
          deny:
            - pkg: rnago/internal/train
            - pkg: rnago/internal/eval
            - pkg: rnago/internal/store
            - pkg: rnago/internal/query
            - pkg: rnago/internal/render
        model:
          files: ["${base-path}/internal/model/**", "!${base-path}/internal/model/*/**", "!$test"]
          list-mode: lax
          allow:
            - rnago/internal/evidence/support # reads no source
          deny:
            - pkg: rnago/internal/data/source
            - pkg: rnago/internal/data/table
            - pkg: rnago/internal/evidence
            - pkg: rnago/internal/method
            - pkg: rnago/internal/train
            - pkg: rnago/internal/eval
            - pkg: rnago/internal/store
            - pkg: rnago/internal/query
            - pkg: rnago/internal/render
        query:
          files: ["${base-path}/internal/query/**", "!$test"]
          deny:
            - pkg: rnago/internal/method
            - pkg: rnago/internal/train
            - pkg: rnago/internal/eval
            - pkg: rnago/internal/store
            - pkg: rnago/internal/render
        client:
          files: ["${base-path}/internal/client/**", "${base-path}/internal/render/**", "!$test"]
          deny:
            - pkg: rnago/server
            - pkg: rnago/internal/query
        server:
          files: ["${base-path}/server/**", "!$test"]
          deny:
            - pkg: rnago/internal/client
            - pkg: rnago/internal/render$
  exclusions:
    presets:
      - std-error-handling
formatters:
  enable:
    - gofmt
