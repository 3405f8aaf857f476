package server

import (
	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/data/labels"
	"rnago/internal/data/naming"
	"rnago/internal/evidence/support"
	"rnago/internal/model"
	"rnago/internal/query"
	"rnago/ontology"
)

var (
	kindMessages = map[naming.Kind]rnagov1.Kind{
		naming.MiRNA:  rnagov1.Kind_KIND_MIRNA,
		naming.LncRNA: rnagov1.Kind_KIND_LNCRNA,
	}
	confidenceMessages = [...]rnagov1.Confidence{
		support.Low:    rnagov1.Confidence_CONFIDENCE_LOW,
		support.Medium: rnagov1.Confidence_CONFIDENCE_MEDIUM,
		support.High:   rnagov1.Confidence_CONFIDENCE_HIGH,
	}
	aspectMessages = [...]rnagov1.Aspect{
		ontology.BiologicalProcess: rnagov1.Aspect_ASPECT_BIOLOGICAL_PROCESS,
		ontology.MolecularFunction: rnagov1.Aspect_ASPECT_MOLECULAR_FUNCTION,
		ontology.CellularComponent: rnagov1.Aspect_ASPECT_CELLULAR_COMPONENT,
	}
)

// A converter puts one request to an engine and converts the answer to the API's messages.
type converter struct{ *query.Engine }

func (c converter) version() string { return c.Model().Info.Version }

// each converts a list.
func each[From, To any](list []From, convert func(From) To) []To {
	converted := make([]To, len(list))
	for i, item := range list {
		converted[i] = convert(item)
	}
	return converted
}

func (c converter) aspect(t ontology.Term) rnagov1.Aspect {
	if aspect := c.Model().Ontology.Aspect(t); query.AllAspects.Has(aspect) {
		return aspectMessages[aspect]
	}
	return rnagov1.Aspect_ASPECT_UNSPECIFIED
}

func (c converter) term(t ontology.Term) *rnagov1.Term {
	return &rnagov1.Term{Id: c.Model().Ontology.ID(t), Name: c.Model().Ontology.Name(t), Aspect: c.aspect(t)}
}

func (c converter) scoredTerm(t query.ScoredTerm) *rnagov1.ScoredTerm {
	scored := &rnagov1.ScoredTerm{
		Id: c.Model().Ontology.ID(t.Term), Name: c.Model().Ontology.Name(t.Term), Aspect: c.aspect(t.Term),
		Score: t.Score, BaseRate: t.BaseRate, Lift: t.Lift(), Complex: t.Complex,
		Support: t.Support, Confidence: confidenceMessages[t.Confidence], Reasons: each(t.Reasons, reasonMessage),
	}
	if t.Curation != nil {
		scored.Curation = c.curation(*t.Curation)
	}
	return scored
}

func reasonMessage(r query.Reason) *rnagov1.Reason {
	return &rnagov1.Reason{Kind: string(r.Kind), Text: r.Text, Genes: r.Genes}
}

func (c converter) knownTerm(t query.KnownTerm) *rnagov1.KnownTerm {
	return &rnagov1.KnownTerm{Term: c.term(t.Term), EvidenceCodes: t.EvidenceCodes, References: t.References, Common: t.Common}
}

func (c converter) curation(record labels.Annotation) *rnagov1.Curation {
	return &rnagov1.Curation{Term: c.term(record.Term), EvidenceCode: string(record.Evidence), Reference: record.Reference}
}

func (c converter) node(node naming.Node) *rnagov1.RNA { return rnaMessage(c.RNA(node)) }

func rnaMessage(rna query.RNA) *rnagov1.RNA {
	return &rnagov1.RNA{Name: rna.Name, Accession: rna.Accession, Kind: kindMessages[rna.Kind], RnacentralId: rna.RNAcentral, HgncId: rna.HGNC}
}

func evidenceMessage(e model.Evidence) *rnagov1.Evidence {
	return &rnagov1.Evidence{
		Proteins: int32(e.Proteins), StrongProteins: int32(e.StrongProteins), Rnas: int32(e.RNAs), Coexpressed: int32(e.Coexpressed),
		Other: int32(e.Other), None: e.None(),
	}
}

func counterpartMessage(c *query.Counterpart) *rnagov1.Counterpart {
	if c == nil {
		return nil
	}
	return &rnagov1.Counterpart{Id: c.ID, Species: string(c.Species), Rnas: c.RNAs, Basis: c.Basis.String(), Message: c.String()}
}
