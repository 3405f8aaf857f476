package source

import "slices"

// A section is a list in a sources.yaml.
type section string

const (
	namesSection        section = "names"
	annotationsSection  section = "annotations"
	expressionSection   section = "expression"
	interactionsSection section = "interactions"
)

var sections = []section{namesSection, annotationsSection, expressionSection, interactionsSection}

// A format is a layout of file, with the keys that its entry takes beside file, format and sheet.
type format struct {
	section            section
	read               func(*job) error
	required, optional []string
}

var formats = map[string]format{
	"hgnc":             {section: namesSection, read: readHGNC},
	"ensembl":          {section: namesSection, read: readEnsembl},
	"gtf":              {section: namesSection, read: readGTF},
	"mirbase-gff":      {section: namesSection, read: readMiRBaseGFF},
	"mirbase-aliases":  {section: namesSection, read: readMiRBaseAliases},
	"mirbase-families": {section: namesSection, read: readMiRBaseFamilies},
	"rnacentral":       {section: namesSection, read: readRNAcentral},

	"gaf":     {section: annotationsSection, read: readGAF},
	"gene2go": {section: annotationsSection, read: readGene2GO},

	"matrix":  {section: expressionSection, read: readMatrix, optional: []string{"id"}},
	"atlas":   {section: expressionSection, read: readAtlas},
	"gct":     {section: expressionSection, read: readGCT},
	"mirmine": {section: expressionSection, read: readMiRmine},
	"pairs":   {section: expressionSection, read: readCoexpression, required: []string{"from", "to", "weight"}},

	"table":      {section: interactionsSection, read: readPairTable, required: []string{"from", "to"}, optional: []string{"weight", "evidence"}},
	"string":     {section: interactionsSection, read: readSTRING, optional: []string{"info", "aliases", "min_score", "text_mining"}},
	"mirtarbase": {section: interactionsSection, read: readMiRTarBase},
	"npinter":    {section: interactionsSection, read: readNPInter},
	"encori":     {section: interactionsSection, read: readENCORI},
}

func formatsOf(s section) []string {
	var names []string
	for name, f := range formats {
		if f.section == s {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}
