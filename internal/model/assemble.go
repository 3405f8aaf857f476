package model

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"rnago/internal/data/labels"
	"rnago/internal/data/naming"
	"rnago/internal/data/network"
	"rnago/internal/numeric/wire"
	"rnago/ontology"
)

// Contents are what training makes a model of.
type Contents struct {
	Ontology    *ontology.DAG
	Names       *naming.Catalog
	Annotations []labels.Annotation // sorted by node
	Network     *network.Network
	Predictor   Predictor
	Optional    Sections // any further parts
}

// New returns a model that answers from its stored form, as it will once saved. Of info
// it takes the method, seed, settings, sources and figures, and fills in the rest.
func New(ctx context.Context, info Info, c Contents, decoders Decoders) (*Model, error) {
	sections := Sections{ontologyPart.Name: c.Ontology.MarshalBinary, namesPart.Name: c.Names.MarshalBinary}
	maps.Copy(sections, c.Optional)
	sections.Add(termsPart.Name, wire.AppendInts(nil, c.Predictor.terms.Terms()))
	sections.Add(Annotations.Name, encodeAnnotations(c.Annotations))
	if err := c.Predictor.encode(ctx, sections, false); err != nil {
		return nil, err
	}

	m := &Model{Ontology: c.Ontology, Names: c.Names, Predictor: c.Predictor, sections: sections, decoders: decoders, decoded: new(sync.Map)}
	m.evidence = countEvidence(c.Network)
	m.link()
	m.countBaseRates(labels.New(c.Ontology, c.Annotations))
	if err := m.Verify(); err != nil {
		return nil, err
	}
	if err := m.averageStrata(ctx); err != nil {
		return nil, err
	}
	sections.Add(statisticsPart.Name, m.statistics.encode())
	if err := m.scoreListed(ctx, sections); err != nil {
		return nil, err
	}

	m.Info = info
	m.Info.GORelease, m.Info.Terms = c.Ontology.Release(), m.Terms().Len()
	m.Info.MiRNAs, m.Info.LncRNAs, m.Info.Proteins = len(m.OfKind(naming.MiRNA)), len(m.OfKind(naming.LncRNA)), len(m.OfKind(naming.Protein))
	m.Info.Created, m.Info.HasTables = time.Now().UTC().Truncate(time.Second), true
	return m, m.Info.setVersion(sections)
}

func (p Predictor) encode(ctx context.Context, sections Sections, compact bool) error {
	for kind := range allKinds {
		name, columns, err := p.scorer(kind).Encode(ctx, sections, compact)
		if err != nil {
			return err
		}
		sections.Add(ScorerOf(kind).Name, append(wire.AppendBytes(nil, []byte(name)), columns...))
	}
	return nil
}

// Compact returns the model with its scorers in their compact form, and without the table of targets.
// It keeps every term and RNA, their annotations and their support.
func (m *Model) Compact() (*Model, error) {
	if err := m.Verify(); err != nil {
		return nil, err
	}
	keep := []SectionName{
		ontologyPart.Name, namesPart.Name, termsPart.Name, statisticsPart.Name, Annotations.Name,
		SupportScorer.Name, SupportTable.Name, SupportSummaries.Name, listedScores.Name, Genome.Name,
	}
	sections := maps.Clone(m.sections)
	maps.DeleteFunc(sections, func(name SectionName, _ Section) bool { return !slices.Contains(keep, name) })
	if err := m.Predictor.encode(context.Background(), sections, true); err != nil {
		return nil, err
	}
	info := m.Info
	info.HasTables, info.Quantized = false, true
	open := func() (*Model, error) {
		stored := maps.Clone(sections)
		stored[infoPart.Name] = func() ([]byte, error) { return json.Marshal(info) }
		return Open(stored, m.decoders)
	}
	rounded, err := open() // its scores are the ones to store with the predictions
	if err == nil {
		err = cmp.Or(rounded.Verify(), rounded.scoreListed(context.Background(), sections), info.setVersion(sections))
	}
	if err != nil {
		return nil, err
	}
	return open()
}

func (info *Info) setVersion(contents Sections) error {
	hash := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(contents)) {
		data, err := contents[name]()
		if err != nil {
			return err
		}
		hash.Write(data)
	}
	info.Version = fmt.Sprintf("%s-%.6x", info.Created.Format("20060102T150405Z"), hash.Sum(nil))
	return nil
}
