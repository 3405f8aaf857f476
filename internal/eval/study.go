package eval

import (
	"cmp"
	"slices"

	"rnago/internal/data/source"
	"rnago/ontology"
)

// studyLength is as many terms as the PmiRGO paper gives for its case study.
const studyLength = 250

// A Study lists the biological processes that a variant ranks highest for
// one RNA, having seen no label of the RNA's family.
type Study struct {
	RNA string `json:"rna"`
	Variant
	CuratedTerms int           `json:"curated_terms"`
	Terms        []StudiedTerm `json:"terms"`
}

// A StudiedTerm is one prediction of a [Study].
type StudiedTerm struct {
	ID      string  `json:"id"`
	Name    string  `json:"name"`
	Score   float32 `json:"score"`
	Curated bool    `json:"curated,omitempty"`
}

func newStudy(data *source.Dataset, c Variant, p prediction) Study {
	dag := data.Ontology
	isProcess := func(t ontology.Term) bool { return dag.Aspect(t) == ontology.BiologicalProcess && !dag.IsRoot(t) }
	study := Study{RNA: data.Names.Name(p.node), Variant: c}
	for _, term := range p.Truth {
		if isProcess(term) {
			study.CuratedTerms++
		}
	}
	for i, term := range p.Terms {
		if isProcess(term) && p.Scores[i] > 0 {
			_, curated := slices.BinarySearch(p.Truth, term)
			study.Terms = append(study.Terms, StudiedTerm{dag.ID(term), dag.Name(term), p.Scores[i], curated})
		}
	}
	slices.SortStableFunc(study.Terms, func(a, b StudiedTerm) int { return cmp.Compare(b.Score, a.Score) })
	study.Terms = study.Terms[:min(studyLength, len(study.Terms))]
	return study
}
