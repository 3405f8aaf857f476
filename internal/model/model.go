// Package model holds a trained model: what training hands to serving.
// docs/model-format.md describes its stored form.
package model

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"sync"
	"time"

	"rnago/internal/data/labels"
	"rnago/internal/data/naming"
	"rnago/internal/data/provenance"
	"rnago/internal/method/mirna"
	"rnago/internal/method/scoring"
	"rnago/internal/numeric/kernel"
	"rnago/ontology"
)

// A Model is immutable and safe for concurrent use.
// Callers must not change the slices that it returns.
type Model struct {
	Info     Info
	Ontology *ontology.DAG
	Names    *naming.Catalog

	scorer    *scoring.Scorer
	evidence  []Evidence   // by node
	baseRates [3][]float32 // by kind
	typical   [][]float32  // by stratum

	// A model of the default method has a layer for miRNAs and that layer's scores for the known ones.
	miRNAs      *mirna.Parameters
	miRNAScores *scoreTable

	tables *tables // optional

	rnas  []naming.Node
	layer func() *mirna.Layer
}

// Info says how a model was made.
type Info struct {
	// Version is the time of creation and a hash of the contents, such as 20270102T091500Z-3f9a1c0b7d2e.
	Version   string              `json:"version"`
	Method    string              `json:"method"`
	Created   time.Time           `json:"created"`
	GORelease string              `json:"go_release"`
	Seed      uint64              `json:"seed"`
	Settings  json.RawMessage     `json:"settings"`
	Sources   []provenance.Report `json:"sources"`
	// These count the nodes that have evidence, and the terms that are scored.
	MiRNAs   int `json:"mirnas"`
	LncRNAs  int `json:"lncrnas"`
	Proteins int `json:"proteins"`
	Terms    int `json:"terms"`
	// HasTables is set if the model holds annotations and miRNAs' targets.
	HasTables bool     `json:"has_tables"`
	Quantized bool     `json:"quantized"`
	Figures   []Figure `json:"figures"`
}

// A Figure is one method's cross-validated accuracy in biological process, on the model's own data.
type Figure struct {
	Benchmark  string  `json:"benchmark"`
	Method     string  `json:"method"`
	Cases      int     `json:"cases"`
	Fmax       float64 `json:"fmax"`
	FmaxLow    float64 `json:"fmax_low"`
	FmaxHigh   float64 `json:"fmax_high"`
	TermAUC    float64 `json:"term_auc"`    // 0 if too few RNAs share a term
	MatchedAUC float64 `json:"matched_auc"` // likewise
}

// tables are the parts of the sources that explanations draw on. Scoring a known RNA needs none.
type tables struct {
	annotations []labels.Annotation // by node
	targets     map[naming.Node]mirna.Targets
}

// link derives what is not stored.
func (m *Model) link() {
	m.rnas = nil
	for i, e := range m.evidence {
		if node := naming.Node(i); m.Names.Kind(node) != naming.Protein && !e.None() {
			m.rnas = append(m.rnas, node)
		}
	}
	m.layer = sync.OnceValue(m.restoreLayer)
}

func (m *Model) restoreLayer() *mirna.Layer {
	if m.miRNAs == nil {
		return nil
	}
	var from *mirna.Tables
	if m.tables != nil {
		all, kinds := labels.New(m.Ontology, m.tables.annotations), m.scorer.Kinds
		from = &mirna.Tables{
			Targets: m.tables.targets, Family: m.Names.Family,
			Proteins: all.OfKind(kinds, naming.Protein), MiRNAs: all.OfKind(kinds, naming.MiRNA),
		}
	}
	return mirna.Restore(m.Ontology, m.Terms(), m.View(naming.Protein), *m.miRNAs, from)
}

// Warm prepares what the first [Model.Explain] or [Model.PredictNew] would otherwise wait for.
func (m *Model) Warm() { m.layer() }

// Terms returns the terms that score vectors stand for.
func (m *Model) Terms() *ontology.Subset { return m.scorer.Subset }

// RNAs returns the RNAs that have evidence, ascending.
func (m *Model) RNAs() []naming.Node { return m.rnas }

// OfKind returns the nodes of a kind that have evidence, ascending, in a new slice.
func (m *Model) OfKind(kind naming.Kind) (nodes []naming.Node) {
	for i, e := range m.evidence {
		if node := naming.Node(i); m.Names.Kind(node) == kind && !e.None() {
			nodes = append(nodes, node)
		}
	}
	return nodes
}

// Predict sets row i of scores to the probabilities of nodes[i], with no ancestor below its
// descendant. A node without evidence gets zeros. A node costs much less in a batch than alone.
func (m *Model) Predict(nodes []naming.Node, scores kernel.Matrix) { m.scorer.Predict(nodes, scores) }

// PredictTerm returns what [Model.Predict] gives the nodes at one position, for a part of the work. It uses all cores.
func (m *Model) PredictTerm(ctx context.Context, nodes []naming.Node, position int) ([]float32, error) {
	return m.scorer.PredictTerm(ctx, nodes, position)
}

// BaseRates returns the share of the curated nodes of a kind that have each term, smoothed
// towards the share among proteins so that none is zero.
func (m *Model) BaseRates(kind naming.Kind) []float32 { return m.baseRates[kind] }

// View returns the embedding and SVMs that a kind of node is scored with.
// The default method scores miRNAs through their targets, so theirs is the proteins'.
func (m *Model) View(kind naming.Kind) *scoring.View {
	return cmp.Or(m.scorer.Heads[kind], m.scorer.Heads[naming.Protein]).View
}

// Curated returns a node's own annotations. A model without tables has none.
func (m *Model) Curated(node naming.Node) []labels.Annotation {
	if m.tables == nil {
		return nil
	}
	start := func(node naming.Node) int {
		i, _ := slices.BinarySearchFunc(m.tables.annotations, node, func(a labels.Annotation, n naming.Node) int {
			return cmp.Compare(a.Node, n)
		})
		return i
	}
	return m.tables.annotations[start(node):start(node+1)]
}

// Labels returns the labels of the curated RNAs that have evidence. A model without tables has none.
func (m *Model) Labels() labels.Set {
	var annotations []labels.Annotation
	for _, node := range m.rnas {
		annotations = append(annotations, m.Curated(node)...)
	}
	return labels.New(m.Ontology, annotations)
}
