package query

import (
	"cmp"
	"slices"

	"rnago/internal/data/naming"
	"rnago/internal/model"
	"rnago/internal/numeric/kernel"
)

// clusterGaps are the most bases between neighbours in a genomic cluster. Within 50 kb, miRNAs are mostly transcribed together.
var clusterGaps = map[naming.Kind]int{naming.MiRNA: 50_000, naming.LncRNA: 10_000}

// A partition is a union-find forest over the numbers below its length.
type partition []int32

func newPartition(n int) partition {
	p := make(partition, n)
	for i := range p {
		p[i] = int32(i)
	}
	return p
}

// first returns the least number in i's set.
func (p partition) first(i int32) int32 {
	for p[i] != i {
		p[i], i = p[p[i]], p[p[i]]
	}
	return i
}

func (p partition) join(a, b int32) {
	a, b = p.first(a), p.first(b)
	p[max(a, b)] = min(a, b)
}

// genomicClusters returns, by node, a number that RNAs of one kind share if they lie in a run with short gaps.
func genomicClusters(m *model.Model) ([]int32, error) {
	clusters := newPartition(m.Names.Len())
	if !model.Genome.In(m) {
		return clusters, nil
	}
	places, err := model.Genome.Of(m)
	if err != nil {
		return nil, err
	}
	genes := places.Genes()
	for _, kind := range rnaKinds {
		furthest := -1 // the gene of this kind that reaches furthest so far
		for i, g := range genes {
			if m.Names.Kind(g.Node) != kind {
				continue
			}
			sameChromosome := furthest >= 0 && genes[furthest].Chromosome == g.Chromosome
			if sameChromosome && g.Distance(genes[furthest].Locus) <= clusterGaps[kind] {
				clusters.join(int32(g.Node), int32(genes[furthest].Node))
			}
			if !sameChromosome || g.End > genes[furthest].End {
				furthest = i
			}
		}
	}
	for node := range clusters {
		clusters[node] = clusters.first(int32(node))
	}
	return clusters, nil
}

// A kinship is what an RNA may share with its relatives. They have much the same evidence and are often
// regulated together, so that they would count one observation many times. An empty seed, or no best terms, is shared with none.
type kinship struct {
	family, cluster int
	seed            string
	bestTerms       bestTerms
}

// bestTerms are the columns, ascending, of an RNA's highest values. lncRNAs that agree in all are near-identical.
type bestTerms [8]uint16

func (e *Engine) kinship(node naming.Node, clusters []int32, p profiles) kinship {
	names := e.model.Names
	k := kinship{family: names.Family(node), cluster: int(clusters[node]) + 1}
	if names.Kind(node) == naming.MiRNA {
		k.seed = names.Seed(node)
		return k
	}
	columns, tenths := p.row(node)
	if len(columns) < len(k.bestTerms) {
		return k
	}
	var best [len(k.bestTerms)]kernel.Ranked // ascending
	for i, value := range tenths {
		if r := kernel.NewRanked(int32(columns[i]), float32(value)); r > best[0] {
			at := 1
			for ; at < len(best) && best[at] < r; at++ {
				best[at-1] = best[at]
			}
			best[at-1] = r
		}
	}
	for i, r := range best {
		k.bestTerms[i] = uint16(r.Position())
	}
	slices.Sort(k.bestTerms[:])
	return k
}

// A candidate is an RNA of the background, which includes the lists.
type candidate struct {
	node naming.Node
	rank int // by evidence
	kinship
}

// groupRelatives groups the candidates, keeping their order. A family stays whole, and joins the first earlier group that it
// shares a cluster, a seed or its best terms with. Two groups never merge, or chains would link a fifth of all RNAs.
func groupRelatives(candidates []*candidate) (groups [][]*candidate) {
	families, familyAt := make([][]*candidate, 0, len(candidates)), make(map[int]int, len(candidates))
	for _, c := range candidates {
		i, ok := familyAt[c.family]
		if !ok {
			i, familyAt[c.family], families = len(families), len(families), append(families, nil)
		}
		families[i] = append(families[i], c)
	}
	byCluster, bySeed, byTerms := make(map[int]int, len(families)), map[string]int{}, map[bestTerms]int{} // to the group's number from 1
	for _, family := range families {
		number := 0
		for _, c := range family {
			number = cmp.Or(number, byCluster[c.cluster], bySeed[c.seed], byTerms[c.bestTerms])
		}
		if number == 0 {
			groups, number = append(groups, family), len(groups)+1
		} else {
			groups[number-1] = append(groups[number-1], family...)
		}
		for _, c := range family {
			claim(byCluster, c.cluster, number)
			claim(bySeed, c.seed, number)
			claim(byTerms, c.bestTerms, number)
		}
	}
	return groups
}

func claim[Key comparable](groupOf map[Key]int, key Key, number int) {
	var none Key
	if key != none && groupOf[key] == 0 {
		groupOf[key] = number
	}
}
