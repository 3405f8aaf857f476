package site

import (
	"html/template"
	"net/url"
	"strings"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/render"
)

var functions = template.FuncMap{
	"rnaLink": rnaLink, "termLink": termLink, "databases": databases, "references": references, "split": split,
	"kind": render.Kind, "aspect": render.Aspect, "confidence": render.Confidence, "evidence": render.Evidence,
	"role": render.Role, "score": render.Score, "reasons": render.Reasons, "join": strings.Join,
	"bySupport": render.BySupport, "lead": lead,
}

func rnaLink(name string) string { return "/rna/" + url.PathEscape(name) }
func termLink(id string) string  { return "/term/" + url.PathEscape(id) }

// A link leads to another site. One without an address is shown as text.
type link struct{ Text, Address string }

// databases returns an RNA's entries in public databases.
func databases(rna *rnagov1.RNA) (links []link) {
	switch accession := rna.GetAccession(); {
	case strings.HasPrefix(accession, "MIMAT"):
		links = append(links, link{"miRBase " + accession, "https://www.mirbase.org/mature/" + url.PathEscape(accession)})
	case strings.HasPrefix(accession, "ENS"):
		links = append(links, link{"Ensembl " + accession, "https://www.ensembl.org/id/" + url.PathEscape(accession)})
	case accession != "":
		links = append(links, link{Text: accession})
	}
	if id := rna.GetRnacentralId(); id != "" {
		links = append(links, link{"RNAcentral", "https://rnacentral.org/rna/" + url.PathEscape(id) + "/9606"})
	}
	return append(links, link{"Search PubMed", "https://pubmed.ncbi.nlm.nih.gov/?term=" + url.QueryEscape(`"`+strings.TrimPrefix(rna.GetName(), "hsa-")+`"`)})
}

// references links those of an annotation's sources that are in PubMed.
func references(sources []string) (links []link) {
	for _, source := range sources {
		l := link{Text: source}
		if id, ok := strings.CutPrefix(source, "PMID:"); ok {
			l.Address = "https://pubmed.ncbi.nlm.nih.gov/" + url.PathEscape(id) + "/"
		}
		links = append(links, l)
	}
	return links
}

// split parts a record's references.
func split(joined string) []string {
	return strings.FieldsFunc(joined, func(r rune) bool { return r == '|' })
}

// lead returns how many known terms to show at first: the specific ones, up to a few.
func lead(known []*rnagov1.KnownTerm) (n int) {
	for n < min(len(known), 6) && (!known[n].GetCommon() || known[0].GetCommon()) {
		n++
	}
	return n
}
