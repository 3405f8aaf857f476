package render

import (
	"slices"
	"strings"

	rnagov1 "rnago/api/rnago/v1"
)

// notForIEA are GO's roots (GORULE:0000011), and binding and protein binding (GORULE:0000005).
var notForIEA = []string{"GO:0008150", "GO:0003674", "GO:0005575", "GO:0005488", "GO:0005515"}

func (o *Annotations) writeGAFHeader() {
	o.sheet.line("!gaf-version: 2.2")
	o.sheet.line("!generated-by: rnago")
	o.sheet.line("!date-generated: " + o.date.Format("2006-01-02"))
	o.sheet.line("!These are predictions. GAF has no column for their scores; the reference names the model.")
}

// writeGAF writes the 17 columns of https://geneontology.org/docs/go-annotation-file-gaf-format-2.2/.
func (o *Annotations) writeGAF(a *rnagov1.Annotation, modelVersion string) {
	rna := a.GetRna()
	database, id := gafObject(rna)
	model, date := "rnago:"+identifier(modelVersion), cell(o.date.Format("20060102"))
	for _, t := range a.GetTerms() {
		aspect, inGO := aspects[t.GetAspect()]
		if !inGO || slices.Contains(notForIEA, t.GetId()) {
			continue
		}
		if t.GetComplex() {
			aspect.gafRelation = "part_of"
		}
		o.sheet.row(database, identifier(id), identifier(rna.GetName()), aspect.gafRelation, text(t.GetId()),
			model, "IEA", model, aspect.gafCode, "", identifier(rna.GetAccession()), kinds[rna.GetKind()],
			"taxon:9606", date, "rnago", "", "")
	}
}

// gafObject returns the id by which GO knows an RNA, or else the best there is.
func gafObject(rna *rnagov1.RNA) (database cell, id string) {
	switch accession := rna.GetAccession(); {
	case rna.GetRnacentralId() != "":
		return "RNAcentral", rna.GetRnacentralId() + "_9606"
	case rna.GetHgncId() != "": // miRBase has no prefix in GO's db-xrefs.yaml
		return "HGNC", strings.TrimPrefix(rna.GetHgncId(), "HGNC:")
	case strings.HasPrefix(accession, "ENS"):
		return "ENSEMBL", accession
	case strings.HasPrefix(accession, "HGNC:"):
		return "HGNC", strings.TrimPrefix(accession, "HGNC:")
	}
	return "rnago", rna.GetName()
}
