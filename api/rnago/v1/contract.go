package rnagov1

import "google.golang.org/protobuf/encoding/protojson"

// Limits on requests.
const (
	MaxIDs      = 100_000   // in one list
	MaxRows     = 1_000_000 // ids of a whole experiment, in a call of EnrichTerms that does not cross a network
	MaxResolve  = 1000      // ids in one call of ResolveNames
	MaxBatch    = 1000      // ids in one call of BatchAnnotateRNA
	MaxPageSize = 1000      // RNAs on a page of RankRNAs
)

// The values of [UnresolvedName.Reason].
const (
	ReasonNotFound        = "NOT_FOUND"
	ReasonAmbiguous       = "AMBIGUOUS"
	ReasonOtherSpecies    = "OTHER_SPECIES"
	ReasonWithdrawn       = "WITHDRAWN"
	ReasonProteinCoding   = "PROTEIN_CODING"
	ReasonOtherGeneType   = "OTHER_GENE_TYPE"
	ReasonSpreadsheetDate = "SPREADSHEET_DATE"
	ReasonInvalid         = "INVALID"
)

// JSON gives a message the same JSON on the command line as over HTTP.
var JSON = protojson.MarshalOptions{UseProtoNames: true, EmitDefaultValues: true}

// DefaultMaxFDR is the value of an unset [EnrichTermsRequest.MaxFdr].
const DefaultMaxFDR = 0.05

// LeastP is what [EnrichedTerm.PValue] gives for any smaller p-value.
const LeastP = 1e-12
