package mirna

import (
	"context"

	"rnago/internal/data/labels"
	"rnago/internal/data/naming"
	"rnago/internal/method/scoring"
	"rnago/internal/numeric/logistic"
	"rnago/internal/numeric/parallel"
	"rnago/ontology"
)

// A Study holds all that can be known of miRNAs without their labels,
// so that several layers can be fitted to it cheaply.
type Study struct {
	atlas        *atlas
	readings     map[naming.Node]*reading
	likenesses   map[naming.Node]likeness
	familyOf     func(naming.Node) int
	proteinRates []float32 // by term
}

// NewStudy reads every miRNA's targets. It ignores tables.MiRNAs.
func NewStudy(ctx context.Context, dag *ontology.DAG, view *scoring.View, tables Tables) (*Study, error) {
	reader := newReader(dag, view, Background{})
	readings, err := reader.survey(ctx, tables.Targets)
	if err != nil {
		return nil, err
	}
	atlas := newAtlas(reader, tables.Targets, tables.Proteins)
	return &Study{atlas, readings, atlas.compareAll(), tables.Family, tables.Proteins.Rates(dag)}, nil
}

// A Fitted is a layer that also scores the miRNAs of its study.
type Fitted struct {
	*Layer
	readings map[naming.Node]*reading
}

// LogOdds implements [scoring.Layer].
func (f *Fitted) LogOdds(node naming.Node, out []float32) bool {
	if f.readings[node] == nil {
		return false
	}
	f.score(f.subject(node), out)
	return true
}

func (f *Fitted) subject(node naming.Node) *subject {
	return f.newSubject(node, f.atlas.targets[node], f.readings[node])
}

// Fit learns from curated miRNAs how to score the given terms.
func (s *Study) Fit(ctx context.Context, terms *ontology.Subset, miRNAs labels.Set) (*Fitted, error) {
	reader := s.atlas.reader
	l := &Layer{dag: reader.dag, terms: terms, reader: reader, atlas: s.atlas, likenesses: s.likenesses, familyOf: s.familyOf}
	l.Background = reader.Background
	for _, term := range terms.Terms() {
		l.ProteinRates = append(l.ProteinRates, s.proteinRates[term])
	}
	for _, t := range s.atlas.targets {
		l.MostStrong, l.MostTargets = max(l.MostStrong, len(t.Strong)), max(l.MostTargets, len(t.Strong)+len(t.Weak))
	}
	for i, aspect := range labels.Aspects {
		l.aspects[i].curated = curatedIn(l.dag, aspect, miRNAs, s.atlas.targets)
		l.Aspects[i].Census = takeCensus(l.dag, terms, l.aspects[i].curated)
	}
	l.index()
	fitted := &Fitted{l, s.readings}
	return fitted, parallel.For(ctx, len(l.aspects), func(i int) {
		a := &l.aspects[i]
		a.fit(a.collect(fitted, byCounts), byCounts)
		a.peers = newPeers(a)
		cases := a.collect(fitted, byTables)
		a.fit(cases, bySVMs)
		a.fit(cases, byTables)
	})
}

// collect returns the features and labels of the curated miRNAs, by group of terms.
// Each is described as if its family were not curated, as a held-out miRNA would be.
func (a *aspectLayer) collect(f *Fitted, d depth) *[2]logistic.Cases {
	// Of the many terms that nobody has, one in every so many stands for the rest.
	const thinning = 16
	var cases [2]logistic.Cases
	for i, node := range a.curated.Nodes() {
		q := a.inquire(f.subject(node), d)
		for j, at := range a.positions {
			has, group, weight := a.curated.Has(node, f.terms.Terms()[at]), q.group(at), float32(1)
			if group == 0 && !has {
				if weight = thinning; (i+j)%thinning != 0 {
					continue
				}
			}
			x := q.features(at)
			cases[group].Add(x[:], has, weight)
		}
	}
	return &cases
}

func (a *aspectLayer) fit(cases *[2]logistic.Cases, d depth) {
	// With few curated miRNAs the weights stay near the plain reading of the features.
	const penalty = 10
	guess := features{commonness: 1, predicted: 0.5}
	for group := range cases {
		copy(a.Weights[d][group][:], cases[group].Fit(guess[:featuresUsed[d]], penalty))
	}
}
