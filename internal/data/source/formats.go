package source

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
	// Required and Optional are the keys that its entry takes beside file, format and sheet.
	Required, Optional []string
	// SideFiles are those of the keys whose values are further files.
	SideFiles []string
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
	{Section: namesSection, Name: "rnacentral", Read: readRNAcentral},
	{Section: annotationsSection, Name: "gaf", Read: readGAF},
	{Section: annotationsSection, Name: "gene2go", Read: readGene2GO},
}
