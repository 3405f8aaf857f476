// Package model holds a trained model: what training hands to serving. It knows no
// method; each implements [Scorer]. docs/model-format.md describes the stored form.
package model

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"slices"
	"sync"

	"rnago/internal/data/labels"
	"rnago/internal/data/naming"
	"rnago/internal/numeric/parallel"
	"rnago/ontology"
)

// A Model is immutable and safe for concurrent use. Callers must not change the slices that it returns.
//
// Its large parts are decoded on first use, and a method without an error result panics
// if one is corrupt. [Model.Verify], or [Model.Load] of the parts that it needs, rules that out.
type Model struct {
	Info     Info
	Ontology *ontology.DAG
	Names    *naming.Catalog
	Predictor
	statistics
	rnas     []naming.Node
	byKind   [naming.MiRNA + 1][]naming.Node
	byAspect [len(labels.Aspects)]func() Predictor

	sections Sections
	decoders Decoders
	decoded  *sync.Map // by section name; see Part.Of
}

// Decoders read the sections that other packages write.
type Decoders struct {
	Scorers map[ScorerType]func(*Reader) Scorer
	Parts   []Loader // for Verify
}

var (
	ontologyPart = Unmarshaled[ontology.DAG]("ontology")
	namesPart    = Part[*naming.Catalog]{"names", func(_ *Model, data []byte) (*naming.Catalog, error) { return naming.Decode(data) }}
	termsPart    = Columns("terms", func(r *Reader) *ontology.Subset { return r.Model.Ontology.Subset(r.Terms()) })
)

// Open decodes the sections that every query needs. Its error wraps [ErrCorrupt].
func Open(sections Sections, decoders Decoders) (*Model, error) {
	m := &Model{sections: sections, decoders: decoders, decoded: new(sync.Map)}
	_ = m.Load(namesPart, ontologyPart, infoPart) // Of repeats any error
	var errs [3]error
	m.Info, errs[0] = infoPart.Of(m)
	m.Names, errs[1] = namesPart.Of(m)
	m.Ontology, errs[2] = ontologyPart.Of(m)
	err := cmp.Or(errs[:]...)
	if err == nil {
		m.terms, err = termsPart.Of(m)
	}
	if err == nil {
		m.statistics, err = statisticsPart.Of(m)
	}
	for kind := range allKinds {
		err = cmp.Or(err, ScorerOf(kind).missing(m))
	}
	if m.HasSupport() {
		err = cmp.Or(err, SupportScorer.missing(m), SupportTable.missing(m), listedScores.missing(m))
	}
	if err != nil {
		return nil, err
	}
	m.link()
	return m, nil
}

// link derives what is not stored.
func (m *Model) link() {
	m.kinds, m.scorer = m.Names.Kinds(), func(kind naming.Kind) Scorer { return ScorerOf(kind).Must(m) }
	for node, e := range m.evidence {
		if kind := m.kinds[node]; !e.None() {
			m.byKind[kind] = append(m.byKind[kind], naming.Node(node))
		}
	}
	m.rnas = slices.Concat(m.byKind[naming.LncRNA], m.byKind[naming.MiRNA])
	slices.Sort(m.rnas)
	for _, aspect := range labels.Aspects {
		m.byAspect[aspect] = sync.OnceValue(func() Predictor {
			var positions []int
			for at, term := range m.terms.Terms() {
				if m.Ontology.Aspect(term) == aspect {
					positions = append(positions, at)
				}
			}
			return m.Only(positions)
		})
	}
}

// InAspect returns a predictor that is right for the terms of one of GO's three aspects.
func (m *Model) InAspect(aspect ontology.Aspect) Predictor { return m.byAspect[aspect]() }

// Verify checks and decodes every section. Its error wraps [ErrCorrupt] or [ErrNewerFormat].
func (m *Model) Verify() error {
	parts := slices.Concat([]Loader{ScorerOf(naming.Protein), ScorerOf(naming.LncRNA), ScorerOf(naming.MiRNA), SupportScorer, SupportTable, Genome}, DefaultReply, m.decoders.Parts)
	if err := m.Load(parts...); err != nil {
		return err
	}
	// A section without a decoder still has a checksum.
	names := slices.Collect(maps.Keys(m.sections))
	return parallel.Try(context.Background(), len(names), func(i int) (err error) {
		if _, done := m.decoded.Load(names[i]); !done {
			_, err = Part[bool]{names[i], func(*Model, []byte) (bool, error) { return true, nil }}.decode(m)
		}
		return err
	})
}

// Encode returns the model's file.
func (m *Model) Encode() ([]byte, error) {
	sections := maps.Clone(m.sections)
	sections[infoPart.Name] = func() ([]byte, error) { return json.Marshal(m.Info) }
	return sections.Pack()
}

// RNAs returns the RNAs that have evidence, ascending.
func (m *Model) RNAs() []naming.Node { return m.rnas }

// OfKind returns the nodes of a kind that have evidence, ascending, in a new slice.
func (m *Model) OfKind(kind naming.Kind) []naming.Node { return slices.Clone(m.byKind[kind]) }
