package source

import "rnago/internal/data/provenance"

// A Reason says why rows were dropped.
type Reason = provenance.Reason

// Why rows are dropped. A row has the first reason that applies to it.
const (
	Used Reason = "" // the row was not dropped

	OtherSpecies  Reason = "another species"
	UnknownName   Reason = "name not in the name tables"
	AmbiguousName Reason = "name could mean several genes"
	MissingName   Reason = "no name in the row"
	DateName      Reason = "name that a spreadsheet made a date"
	Withdrawn     Reason = "miRNA no longer in miRBase"
	OtherGeneType Reason = "neither protein, lncRNA nor miRNA"
	MiRNAGene     Reason = "miRNA gene or precursor, which does not say which arm"
	WrongKind     Reason = "not the kind of molecule that the format has there"
	Repeated      Reason = "repeats another row"
	NotNeeded     Reason = "not needed"
	WithdrawnGene Reason = "withdrawn gene"

	Uncurated    Reason = "not curated (IEA or ND)"
	Negated      Reason = "negated (NOT)"
	ObsoleteTerm Reason = "obsolete term without one replacement"
	UnknownTerm  Reason = "term not in the ontology"

	PARCopy Reason = "_PAR_Y copy"
)
