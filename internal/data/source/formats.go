package source

import "rnago/internal/data/provenance"

// A Section is a list of entries in a sources.yaml. It exists if some format belongs to it.
type Section string

const (
	namesSection       Section = "names"
	annotationsSection Section = "annotations"
)

// A Format is a layout of file.
type Format struct {
	Section Section
	Name    string
	// Required and Optional are the keys that its entry takes beside file, format, sheet and max_unknown.
	Required, Optional []string
	// SideFiles are those of the keys whose values are further files.
	SideFiles []string
	// MaxUnknown, if set, is the share of rows that may have unknown names, for a format in which many do.
	MaxUnknown float64
	// Check, if set, validates an entry's keys before any file is read.
	Check func(Entry) error
	// Read reads one file. It passes its result to [File.Add].
	Read func(*File) error
}

var builtinFormats = []Format{
	{Section: namesSection, Name: "hgnc", Read: readHGNC},
	{Section: namesSection, Name: "ensembl", Read: readEnsembl},
	{Section: namesSection, Name: "gtf", Read: readGTF},
	{Section: namesSection, Name: "mirbase-gff", Read: readMiRBaseGFF},
	{Section: namesSection, Name: "mirbase-aliases", Read: readMiRBaseAliases},
	{Section: namesSection, Name: "mirbase-families", Read: readMiRBaseFamilies},
	{Section: namesSection, Name: "mirbase-mature", Read: readMiRBaseMatures},
	{Section: namesSection, Name: "mirgenedb", Read: readMirGeneDB},
	{Section: namesSection, Name: "transcripts", Read: readTranscripts},
	{Section: namesSection, Name: "earlier-names", Read: readEarlierNames},
	{Section: namesSection, Name: "earlier-gtf", Read: readEarlierGTF},
	{Section: namesSection, Name: "orthologs", Read: readOrthologs},
	{Section: namesSection, Name: "rnacentral", Read: readRNAcentral},
	{Section: annotationsSection, Name: "gaf", Read: readGAF},
	{Section: annotationsSection, Name: "gene2go", Read: readGene2GO, Optional: []string{"older"}, SideFiles: []string{"older"}},
}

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
