package mirna

import (
	"context"
	"errors"

	"rnago/internal/data/labels"
	"rnago/internal/data/naming"
	"rnago/internal/method/scoring"
	"rnago/ontology"
)

// Parameters are all that a [Layer] has learned. They name no miRNA's targets or terms.
type Parameters struct {
	Background
	ProteinRates []float32 // by position among the scored terms
	// MostStrong and MostTargets are the largest numbers of targets that a known miRNA has.
	MostStrong, MostTargets int
	Aspects                 [len(labels.Aspects)]AspectParameters
}

// AspectParameters are what was learned from the miRNAs curated in one aspect.
type AspectParameters struct {
	Census
	Weights Weights
}

// Tables are the source tables that a [Layer] can draw on.
type Tables struct {
	Targets          map[naming.Node]Targets // of every miRNA with evidence of any kind
	Family           func(naming.Node) int
	Proteins, MiRNAs labels.Set
}

// A Layer scores miRNAs by their targets. It is safe for concurrent use.
type Layer struct {
	Parameters
	dag     *ontology.DAG
	terms   *ontology.Subset
	reader  *reader
	aspects [len(labels.Aspects)]aspectLayer

	// These come from the tables; without them they are nil.
	atlas      *atlas
	likenesses map[naming.Node]likeness
	familyOf   func(naming.Node) int
}

type aspectLayer struct {
	*AspectParameters
	layer     *Layer
	positions []int32   // of the aspect's terms, but for its root
	below     [][]int32 // see Census.leavesBelow
	curated   labels.Set
	peers     *peers
}

// Restore rebuilds a layer from its parameters. Without tables it scores by the SVMs alone.
func Restore(dag *ontology.DAG, terms *ontology.Subset, view *scoring.View, p Parameters, tables *Tables) *Layer {
	l := &Layer{Parameters: p, dag: dag, terms: terms, reader: newReader(dag, view, p.Background)}
	l.index()
	if tables == nil {
		return l
	}
	l.atlas, l.familyOf = newAtlas(l.reader, tables.Targets, tables.Proteins), tables.Family
	l.likenesses = l.atlas.compareAll()
	for i, aspect := range labels.Aspects {
		a := &l.aspects[i]
		a.curated = curatedIn(dag, aspect, tables.MiRNAs, tables.Targets)
		a.peers = newPeers(a)
	}
	return l
}

// curatedIn returns the labels in one aspect of the miRNAs that have evidence.
func curatedIn(dag *ontology.DAG, aspect ontology.Aspect, miRNAs labels.Set, targets map[naming.Node]Targets) labels.Set {
	return miRNAs.InAspect(dag, aspect).Filter(func(node naming.Node) bool {
		_, known := targets[node]
		return known
	})
}

func (l *Layer) index() {
	for i, aspect := range labels.Aspects {
		a := &l.aspects[i]
		a.AspectParameters, a.layer = &l.Aspects[i], l
		a.below = a.leavesBelow(l.dag, l.terms)
		for at, term := range l.terms.Terms() {
			if l.dag.Aspect(term) == aspect && !l.dag.IsRoot(term) {
				a.positions = append(a.positions, int32(at))
			}
		}
	}
}

// family returns the curated members of a curated miRNA's family, itself included.
func (a *aspectLayer) family(node naming.Node) (members []naming.Node) {
	if a.curated.Of(node) == nil {
		return nil
	}
	for _, other := range a.curated.Nodes() {
		if a.layer.familyOf(other) == a.layer.familyOf(node) {
			members = append(members, other)
		}
	}
	return members
}

func (l *Layer) depth() depth {
	if l.atlas == nil {
		return bySVMs
	}
	return byTables
}

// newSubject completes a subject whose targets have been read.
func (l *Layer) newSubject(node naming.Node, targets Targets, g *reading) *subject {
	s := &subject{node: node, targets: targets, reading: g}
	if l.atlas == nil {
		return s
	}
	s.silenced = make([]float32, l.dag.Len())
	l.atlas.countSilenced(targets.Strong, 1, s.silenced)
	if node == stranger {
		s.likeness = l.atlas.compare(targets.Strong)
	} else {
		s.likeness = l.likenesses[node]
	}
	return s
}

func (l *Layer) score(s *subject, out []float32) {
	for at := range out {
		out[at] = scoring.Impossible
	}
	for i := range l.aspects {
		q := l.aspects[i].inquire(s, l.depth())
		for _, at := range q.positions {
			out[at] = q.logOdds(at)
		}
	}
}

// ErrNoTargets says that none of a miRNA's targets has a vector.
var ErrNoTargets = errors.New("none of the targets is in the network")

// ScoreTargets sets out to the log-odds of a miRNA that is known only by its targets.
func (l *Layer) ScoreTargets(ctx context.Context, targets Targets, out []float32) error {
	votes := l.reader.votes(targets)
	if len(votes) == 0 {
		return ErrNoTargets
	}
	g := l.reader.newReading()
	err := l.reader.predict(ctx, proteinsOf(votes), func(i int, probabilities []float32) { g.add(votes[i], probabilities) })
	if err != nil {
		return err
	}
	l.score(l.newSubject(stranger, targets, &g), out)
	return nil
}
