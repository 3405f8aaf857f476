package query

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"unicode"

	"rnago/internal/data/naming"
	"rnago/ontology"
)

// A searchKey is an RNA under the name that a search matches.
type searchKey struct {
	key  string
	node naming.Node
}

// searchForm leaves out of a name what people type in many ways: case, punctuation and the species.
func searchForm(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, strings.TrimPrefix(strings.ToLower(name), "hsa-"))
}

// byStudy orders RNAs from the most studied to the least.
func (e *Engine) byStudy(a, b naming.Node) int {
	m := e.model
	return cmp.Or(m.Evidence(b).StrongProteins-m.Evidence(a).StrongProteins, len(m.Curated(b))-len(m.Curated(a)), len(m.Names.Name(a))-len(m.Names.Name(b)))
}

// searchKeys lists the RNAs in the order of [Engine.byStudy].
func (e *Engine) searchKeys() []searchKey {
	keys := make([]searchKey, len(e.model.RNAs()))
	for i, node := range e.model.RNAs() {
		keys[i] = searchKey{searchForm(e.model.Names.Name(node)), node}
	}
	slices.SortStableFunc(keys, func(a, b searchKey) int { return e.byStudy(a.node, b.node) })
	return keys
}

// Suggest returns up to limit RNAs, and as many terms, that a name typed in part or with a slip may mean.
func (e *Engine) Suggest(text string, limit int) ([]naming.Node, []ontology.Term) {
	form := searchForm(text)
	if form == "" || len(text) > naming.MaxQuery {
		return nil, nil
	}
	var nodes []naming.Node
	add := func(found ...naming.Node) {
		for _, node := range found {
			if len(nodes) < limit && !slices.Contains(nodes, node) {
				nodes = append(nodes, node)
			}
		}
	}
	match, _ := e.model.Names.WithoutSuggestions().Resolve(text)
	add(slices.SortedStableFunc(slices.Values(match.Nodes), e.byStudy)...)
	for _, k := range e.byName() {
		if strings.HasPrefix(k.key, form) {
			add(k.node)
		}
	}
	terms := e.termsLike(text)
	if position, err := e.FindTerm(text); err == nil {
		exact := e.model.Terms().Terms()[position]
		terms = slices.Insert(slices.DeleteFunc(terms, func(t ontology.Term) bool { return t == exact }), 0, exact)
	}
	if len(nodes)+len(terms) == 0 {
		_, err := e.model.Names.Resolve(text)
		if failure, ok := errors.AsType[*naming.Error](err); ok {
			for _, name := range failure.Candidates {
				match, _ := e.model.Names.Resolve(name)
				add(match.Nodes...)
			}
		}
	}
	return nodes, terms[:min(len(terms), limit)]
}
