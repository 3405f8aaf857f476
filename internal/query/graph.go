package query

import (
	"slices"

	"rnago/internal/data/naming"
	"rnago/ontology"
)

// A Graph is an RNA's short list, with the scores that a picture of it needs.
type Graph struct {
	RNA
	Counterpart *Counterpart
	Top         []ontology.Term
	Score       func(ontology.Term) float32 // of any term that the model scores
}

// Graph returns the short list of the one RNA that an id stands for.
func (e *Engine) Graph(id string, selected Selection) (Graph, error) {
	match, err := e.model.Names.Resolve(id)
	if err != nil {
		return Graph{}, err
	} else if len(match.Nodes) > 1 {
		return Graph{}, &naming.Error{Query: id, Reason: naming.Ambiguous, Candidates: e.names(match.Nodes)}
	}
	var scores []float32
	e.withScores(match.Nodes[0], func(lent []float32) { scores = slices.Clone(lent) })
	g := Graph{RNA: e.RNA(match.Nodes[0]), Counterpart: e.Counterpart(id, match), Score: func(t ontology.Term) float32 {
		position, _ := e.model.Terms().Index(t)
		return scores[position]
	}}
	a := e.annotation(g.RNA, e.pick(g.RNA, scores, selected), selected)
	if len(a.Terms) == 0 {
		return Graph{}, Unanswerable.errorf("%s: %s", g.Name, a.Notice)
	}
	for _, t := range a.Terms {
		g.Top = append(g.Top, t.Term)
	}
	return g, nil
}
