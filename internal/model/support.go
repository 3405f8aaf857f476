package model

import (
	"context"
	"slices"

	"rnago/internal/data/genome"
	"rnago/internal/data/naming"
	"rnago/internal/evidence/support"
	"rnago/internal/numeric/kernel"
	"rnago/internal/numeric/parallel"
	"rnago/internal/progress"
)

// A model with support has these parts. The summaries and the table have two rows for each node: its own, and
// then, from the number of nodes on, one for the seed family that it stands for. Most of the second kind are empty.
var (
	SupportScorer    = Columns("support/scorer", func(r *Reader) *support.Scorer { return support.ReadScorer(r.Reader, r.bounds()) })
	SupportTable     = Columns("support/table", func(r *Reader) *support.Table { return support.ReadTable(r.Reader, r.bounds(), 2*r.bounds().Nodes) })
	SupportSummaries = Columns("support/summaries", func(r *Reader) *support.Summaries {
		return support.ReadSummaries(r.Reader, r.bounds(), 2*r.bounds().Nodes)
	})
	// listedScores has the score of each prediction of a node, so that a default reply needs no SVM.
	listedScores = Columns("support/scores", func(r *Reader) []float32 {
		summaries, err := SupportSummaries.Of(r.Model)
		if !r.Check(err) {
			return nil
		}
		return Sized(r, r.Probabilities(), summaries.Offset(r.Model.Names.Len()))
	})
)

// Genome is the optional part that says where genes lie.
var Genome = Columns("genome", func(r *Reader) *genome.Map { return genome.Read(r.Reader, r.Model.Names.Len()) })

// DefaultReply lists the parts that a default reply needs.
var DefaultReply = []Loader{SupportSummaries, listedScores, Annotations}

func (r *Reader) bounds() support.Bounds {
	return support.Bounds{Nodes: r.Model.Names.Len(), Terms: r.Model.Terms()}
}

// HasSupport reports whether the model measures support.
func (m *Model) HasSupport() bool { return SupportSummaries.In(m) }

// AddSupport adds the sections of a scorer and its profiles, which are in the order of the rows.
func (s Sections) AddSupport(scorer *support.Scorer, profiles []support.Profile) error {
	summaries, err := scorer.EncodeSummaries(profiles)
	s.Add(SupportSummaries.Name, summaries)
	s.Add(SupportTable.Name, scorer.EncodeTable(profiles))
	s[SupportScorer.Name] = scorer.MarshalBinary
	return err
}

// ListedScores returns the scores of the predictions in a node's row, and nil for a seed family's.
func (m *Model) ListedScores(row int) []float32 {
	if row >= m.Names.Len() {
		return nil
	}
	summaries := SupportSummaries.Must(m)
	return listedScores.Must(m)[summaries.Offset(row):summaries.Offset(row+1)]
}

// SeedRow returns the row with the support that a seed family's targets give, and the miRNA that stands for the family.
func (m *Model) SeedRow(seed string) (relative naming.Node, row int, ok bool) {
	if m.HasSupport() {
		for _, node := range m.Names.WithSeed(seed) {
			if row = m.Names.Len() + int(node); SupportSummaries.Must(m).Context(row) != "" {
				return node, row, true
			}
		}
	}
	return 0, 0, false
}

// scoreListed adds the scores of the predictions to the sections, if the model has support.
func (m *Model) scoreListed(ctx context.Context, sections Sections) error {
	const batchSize = 64
	if !m.HasSupport() {
		return nil
	}
	summaries := SupportSummaries.Must(m)
	nodes := slices.DeleteFunc(slices.Clone(m.rnas), func(n naming.Node) bool { return summaries.Offset(int(n)) == summaries.Offset(int(n)+1) })
	listed, stage := make([]float32, summaries.Offset(m.Names.Len())), progress.Begin(ctx, "scores of the short lists", len(nodes))
	defer stage.End()
	err := parallel.BlockWorkers(ctx, len(nodes), batchSize, func() func(lo, hi int) {
		scores := kernel.NewMatrix(batchSize, m.Terms().Len())
		return func(lo, hi int) {
			m.Predict(nodes[lo:hi], scores.Slice(0, hi-lo))
			for i, node := range nodes[lo:hi] {
				for k, p := range summaries.Summary(int(node)).Predictions {
					position, _ := m.Terms().Index(p.Term)
					listed[summaries.Offset(int(node))+k] = scores.Row(i)[position]
				}
			}
			stage.Add(int64(hi - lo))
		}
	})
	sections.Add(listedScores.Name, AppendFloats(nil, listed))
	return err
}
