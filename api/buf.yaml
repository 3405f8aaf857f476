version: v2
lint:
  use:
    - STANDARD
    - COMMENTS
  # Google's API design guide returns resources and operations as they are.
  except:
    - RPC_REQUEST_RESPONSE_UNIQUE
    - RPC_RESPONSE_STANDARD_NAME
  ignore_only:
    # A batch is a stream of the unary call's requests.
    RPC_REQUEST_STANDARD_NAME:
      - rnago/v1/annotation.proto
