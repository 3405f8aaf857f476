package query

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"rnago/ontology"
)

const maxTermQuery, maxTermSuggestions = 1024, 5

// FindTerm returns the position among the model's terms of the term with that id or name.
func (e *Engine) FindTerm(query string) (int, error) {
	query = strings.TrimSpace(query)
	if query == "" || len(query) > maxTermQuery {
		return 0, Invalid.errorf("term must be a GO id or name of 1 to %d bytes", maxTermQuery)
	}
	dag := e.model.Ontology
	t, err := dag.Lookup(strings.Replace(query, "_", ":", 1)) // addresses and OWL write GO_0006915
	if errors.Is(err, ontology.ErrObsolete) {
		return 0, UnknownTerm.errorf("%.80q: obsolete in GO release %s", query, dag.Release())
	}
	if err != nil {
		var named bool
		if t, named = dag.Named(query); !named {
			t, named = e.onlyTermWith(query)
		}
		if !named {
			return 0, UnknownTerm.errorf("%.80q: no such term in GO release %s%s",
				query, dag.Release(), e.suggest("did you mean", e.termsLike(query)))
		}
	}
	position, scored := e.model.Terms().Index(t)
	if !scored {
		return 0, Unanswerable.errorf("%s %s: too few genes have this term for the model to score it%s",
			dag.ID(t), dag.Name(t), e.suggest("will an ancestor do:", e.scoredAncestors(t)))
	}
	return position, nil
}

// onlyTermWith returns the one scored term, with its descendants, whose name holds a phrase of several words.
// So a name still finds its term after GO has put a word before it, as with "dosage compensation".
func (e *Engine) onlyTermWith(phrase string) (top ontology.Term, found bool) {
	dag, words := e.model.Ontology, strings.Fields(strings.ToLower(phrase))
	phrase = " " + strings.Join(words, " ") + " "
	for _, t := range e.model.Terms().Terms() { // ancestors first
		switch {
		case len(words) < 2 || len(dag.Regulates(t)) > 0 || !strings.Contains(" "+strings.ToLower(dag.Name(t))+" ", phrase):
		case !found:
			top, found = t, true
		case !isUnder(dag, t, top):
			return 0, false
		}
	}
	return top, found
}

// termsLike returns the scored terms whose names hold the stem of each word, shortest first.
func (e *Engine) termsLike(query string) []ontology.Term {
	const stemLength = 6 // enough for "apoptosis" to find "apoptotic process"
	dag, stems := e.model.Ontology, strings.Fields(strings.ToLower(query))
	var like []ontology.Term
	for _, t := range e.model.Terms().Terms() {
		name := strings.ToLower(dag.Name(t))
		if !slices.ContainsFunc(stems, func(word string) bool { return !strings.Contains(name, word[:min(len(word), stemLength)]) }) {
			like = append(like, t)
		}
	}
	slices.SortStableFunc(like, func(a, b ontology.Term) int { return cmp.Compare(len(dag.Name(a)), len(dag.Name(b))) })
	return like
}

// scoredAncestors returns the most specific ancestors of t that the model scores.
func (e *Engine) scoredAncestors(t ontology.Term) []ontology.Term {
	terms := e.model.Terms()
	var positions []int
	for _, ancestor := range e.model.Ontology.Ancestors(t) {
		if position, ok := terms.Index(ancestor); ok {
			positions = append(positions, position)
		}
	}
	return e.termsAt(mostSpecific(terms, positions))
}

func (e *Engine) termsAt(positions []int) []ontology.Term {
	terms := make([]ontology.Term, len(positions))
	for i, position := range positions {
		terms[i] = e.model.Terms().Terms()[position]
	}
	return terms
}

// suggest returns the end of a message that offers the first few terms, if there are any.
func (e *Engine) suggest(lead string, terms []ontology.Term) string {
	var offers []string
	for _, t := range terms[:min(len(terms), maxTermSuggestions)] {
		offers = append(offers, e.model.Ontology.ID(t)+" "+e.model.Ontology.Name(t))
	}
	if offers == nil {
		return ""
	}
	return "; " + lead + " " + strings.Join(offers, ", ") + "?"
}
