package query

import (
	"slices"

	"rnago/internal/data/naming"
	"rnago/ontology"
)

// A Graph is an RNA's short list, with the values that a picture of it needs.
type Graph struct {
	RNA
	Counterpart *Counterpart
	Top         []ontology.Term
	// Value gives any scored term its support if the list is by support, and otherwise its score.
	Value     func(ontology.Term) float32
	BySupport bool
}

// Graph returns the short list of the one RNA that an id stands for.
func (e *Engine) Graph(id string, selected Selection) (Graph, error) {
	match, err := e.model.Names.Resolve(id)
	if err != nil {
		return Graph{}, err
	} else if len(match.Nodes) > 1 {
		return Graph{}, &naming.Error{Query: id, Reason: naming.Ambiguous, Candidates: e.names(match.Nodes)}
	}
	node := match.Nodes[0]
	a := e.Annotate(node, selected)
	if len(a.Terms) == 0 {
		return Graph{}, Unanswerable.errorf("%s: %s", a.Name, a.Notice)
	}
	var values []float32
	g := Graph{RNA: a.RNA, Counterpart: e.Counterpart(id, match), BySupport: e.bySupport(selected), Value: func(t ontology.Term) float32 {
		position, _ := e.model.Terms().Index(t)
		return values[position]
	}}
	if g.BySupport {
		values = e.supportByPosition(e.profile(int(node)))
	} else {
		e.withScores(node, func(lent []float32) { values = slices.Clone(lent) })
	}
	for _, t := range a.Terms {
		g.Top = append(g.Top, t.Term)
	}
	return g, nil
}
