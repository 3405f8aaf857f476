package eval

import (
	"math/rand/v2"
	"slices"

	"rnago/internal/data/labels"
	"rnago/internal/data/naming"
	"rnago/internal/data/source"
	"rnago/internal/evidence/interaction"
	"rnago/internal/evidence/neighbor"
)

// A Benchmark is a way to hold labels out.
type Benchmark string

// The benchmarks. The first five need nothing but the sources.
const (
	MiRNA     Benchmark = "mirna"    // five folds of the annotated miRNAs, each family in one fold
	LncRNA    Benchmark = "lncrna"   // five folds of the annotated lncRNAs
	StandIn   Benchmark = "stand-in" // one annotated protein in ten, disguised as a lncRNA
	Protein   Benchmark = "protein"  // the same tenth, as they are
	Role      Benchmark = "role"     // short lists against known roles; see package role
	UserSet   Benchmark = "test-set" // the RNAs of a [TestSet]
	DateSplit Benchmark = "date"     // the RNAs first annotated on or after a date
	caseStudy Benchmark = "study"    // listed, not measured
)

// Benchmarks are those that [Plan.Benchmarks] can name.
var Benchmarks = []Benchmark{MiRNA, LncRNA, StandIn, Protein, Role}

const foldCount = 5

// The types below nest by what each costs: a data set variant needs its own network and
// embedding, a trial its own protein classifiers, a fold only the RNA stage.
type (
	dataVariant struct {
		data     *source.Dataset
		trials   []trial
		standIns []naming.Node // proteins to disguise
	}
	trial struct {
		proteins labels.Set // to train on
		splits   []split
	}
	split struct {
		benchmark Benchmark
		seed      uint64
		truth     labels.Set
		folds     []fold
	}
	fold struct {
		rnas labels.Set // to train on
		test []naming.Node
	}
)

// curated holds the labels of a data set, with each node's kind and family.
type curated struct {
	proteins, rnas labels.Set
	kinds          []naming.Kind
	family         func(naming.Node) int
}

func newCurated(data *source.Dataset, annotations []labels.Annotation) curated {
	proteins, rnas := labels.New(data.Ontology, annotations).Split(data.Kinds)
	return curated{proteins, rnas, data.Kinds, data.Names.Family}
}

// holdOut returns the fold that tests the RNAs and trains on none of their families.
func (c curated) holdOut(test []naming.Node) fold {
	held := make(map[int]bool)
	for _, node := range test {
		held[c.family(node)] = true
	}
	return fold{c.rnas.Filter(func(n naming.Node) bool { return !held[c.family(n)] }), test}
}

// crossValidation deals the annotated RNAs of the benchmark's kind into folds:
// families in random order, each to the fold that is smallest so far.
func (c curated) crossValidation(benchmark Benchmark, seed uint64) split {
	truth := c.rnas.OfKind(c.kinds, benchmark.kind())
	members := make(map[int][]naming.Node)
	var families []int
	for _, node := range truth.Nodes() {
		family := c.family(node)
		if members[family] == nil {
			families = append(families, family)
		}
		members[family] = append(members[family], node)
	}
	shuffle(families, seed)
	tests := make([][]naming.Node, min(foldCount, len(families)))
	for _, family := range families {
		smallest := 0
		for i := range tests {
			if len(tests[i]) < len(tests[smallest]) {
				smallest = i
			}
		}
		tests[smallest] = append(tests[smallest], members[family]...)
	}
	s := split{benchmark: benchmark, seed: seed, truth: truth}
	for _, test := range tests {
		s.folds = append(s.folds, c.holdOut(test))
	}
	return s
}

// proteinTrial holds out a random tenth of the annotated proteins.
// Stand-ins are predicted without help from the few annotated lncRNAs.
func (c curated) proteinTrial(benchmark Benchmark, seed uint64) trial {
	nodes := c.proteins.Nodes()
	shuffle(nodes, seed)
	test := nodes[:(len(nodes)+9)/10]
	slices.Sort(test)
	rnas := c.rnas
	if benchmark == StandIn {
		rnas = c.rnas.OfKind(c.kinds, naming.MiRNA)
	}
	return trial{
		proteins: c.proteins.Filter(func(n naming.Node) bool { return !contains(test, n) }),
		splits:   []split{{benchmark, seed, c.proteins, []fold{{rnas, test}}}},
	}
}

// kind is what the benchmark's cases are, or pass for.
func (b Benchmark) kind() naming.Kind {
	switch b {
	case MiRNA:
		return naming.MiRNA
	case LncRNA, StandIn:
		return naming.LncRNA
	}
	return naming.Protein
}

// disguise turns the proteins into lncRNAs and leaves them the kinds of
// evidence that lncRNAs have: expression, the miRNAs that bind them, and neighbours that are no paralogs.
func disguise(data *source.Dataset, proteins []naming.Node) *source.Dataset {
	disguised := *data
	disguised.Kinds = slices.Clone(data.Kinds)
	for _, node := range proteins {
		disguised.Kinds[node] = naming.LncRNA
	}
	withoutParalogs := disguised.Without(source.Ablation{
		Node: func(naming.Node) bool { return false },
		Pair: func(a, b naming.Node) bool {
			return data.Kinds[a] == naming.Protein && data.Kinds[b] == naming.Protein &&
				disguised.Kinds[a] != disguised.Kinds[b] && neighbor.Paralogs(data.Names, a, b)
		},
	})
	return interaction.Edit(withoutParalogs, func(pair *interaction.Pair) bool {
		if disguised.Kinds[pair.A] == data.Kinds[pair.A] && disguised.Kinds[pair.B] == data.Kinds[pair.B] {
			return true
		}
		pair.Strong = false
		return data.Kinds[pair.A] == naming.MiRNA || data.Kinds[pair.B] == naming.MiRNA
	})
}

func shuffle[T any](items []T, seed uint64) {
	rand.New(rand.NewPCG(seed, 0)).Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
}

func contains(sorted []naming.Node, node naming.Node) bool {
	_, found := slices.BinarySearch(sorted, node)
	return found
}
