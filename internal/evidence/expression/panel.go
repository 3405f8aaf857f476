package expression

import (
	"cmp"
	"math"
	"slices"

	"rnago/internal/data/naming"
	"rnago/internal/evidence/support"
)

// A panel joins the matrices into one level for each node and tissue.
type panel struct {
	tissues []string
	levels  map[naming.Node][]level
}

// A level is a node's expression in one tissue.
type level struct {
	tissue int32   // index among the panel's
	root   float32 // mean of the square roots, which one odd sample moves less than it moves a mean
	tables int32   // that measured it
}

func (l level) value() float32 { return l.root * l.root }

// maxTissues is far above any atlas. A matrix with more has a label for each sample, which names no tissue.
const maxTissues = 300

func newPanel(matrices []*Matrix) *panel {
	p := &panel{levels: map[naming.Node][]level{}}
	for _, m := range matrices {
		names := slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(m.Tissues))), func(name string) bool { return name == "" })
		if len(names) == 0 || len(names) > maxTissues {
			continue
		}
		own, samples, groups := make([]level, len(names)), make([]float32, len(names)), make([]int, len(m.Tissues))
		for i, name := range names {
			if !slices.Contains(p.tissues, name) {
				p.tissues = append(p.tissues, name)
			}
			own[i] = level{tissue: int32(slices.Index(p.tissues, name)), tables: 1}
		}
		for sample, name := range m.Tissues {
			if groups[sample] = slices.Index(names, name); name != "" {
				samples[groups[sample]]++
			}
		}
		for i, node := range m.Nodes {
			for group := range own {
				own[group].root = 0
			}
			for sample, v := range m.Row(i) {
				if group := groups[sample]; group >= 0 && v > 0 {
					own[group].root += sqrt(v) / samples[group]
				}
			}
			p.levels[node] = merge(p.levels[node], own)
		}
	}
	return p
}

// merge averages in another table's levels of a node, scaled to agree with those held over the tissues that both have.
func merge(held, more []level) []level {
	const pseudo = 0.5
	at := func(l level) int { return slices.IndexFunc(held, func(h level) bool { return h.tissue == l.tissue }) }
	var ours, theirs float32 = pseudo, pseudo
	for _, l := range more {
		if i := at(l); i >= 0 {
			ours, theirs = ours+held[i].value(), theirs+l.value()
		}
	}
	scale := sqrt(ours / theirs)
	for _, l := range more {
		l.root *= scale
		if i := at(l); i < 0 {
			held = append(held, l)
		} else {
			held[i].tables++
			held[i].root += (l.root - held[i].root) / float32(held[i].tables)
		}
	}
	return held
}

// overlap says how far a miRNA is concentrated where its locus, a node of another panel, is transcribed. Over the tissues in which both were
// measured, and mostly the locus's highest, it averages the root of the miRNA's share of its expression against the locus's share, up to 1.
// So a locus that is seen in one tissue explains neither a miRNA of another nor one that is everywhere.
func (p *panel) overlap(miRNA naming.Node, loci *panel, locus naming.Node) float32 {
	var mature, transcribed []float32
	var matureSum, transcribedSum float32
	for _, l := range loci.levels[locus] {
		if i := slices.IndexFunc(p.levels[miRNA], func(m level) bool { return p.tissues[m.tissue] == loci.tissues[l.tissue] }); i >= 0 {
			found := p.levels[miRNA][i].value()
			mature, transcribed = append(mature, found), append(transcribed, l.value())
			matureSum, transcribedSum = matureSum+found, transcribedSum+l.value()
		}
	}
	var missing, total float32
	for i, level := range transcribed {
		if level > 0 {
			expected := matureSum * level / transcribedSum
			missing, total = missing+level*level*max(0, 1-sqrt((mature[i]+matureNoise)/(expected+matureNoise))), total+level*level
		}
	}
	if total == 0 {
		return 1
	}
	return 1 - missing/total
}

// A pattern says where a node is expressed.
type pattern struct {
	peak     float32
	faint    bool
	enriched []enrichment // the highest tissue first
}

type enrichment struct {
	tissue string
	// excess is the number of doublings by which the level passes twice the node's mean.
	excess float32
	share  float32 // of the sum over all tissues
}

// pattern describes a node's levels, of which those near noise mean little. It is false if the node has too few.
func (p *panel) pattern(node naming.Node, noise float32) (pattern, bool) {
	const fewest, named = 5, 3
	levels := slices.Clone(p.levels[node])
	if len(levels) < fewest {
		return pattern{}, false
	}
	slices.SortFunc(levels, func(a, b level) int { return cmp.Or(cmp.Compare(b.root, a.root), cmp.Compare(a.tissue, b.tissue)) })
	var mean float32
	for _, l := range levels {
		mean += l.value() / float32(len(levels))
	}
	found := pattern{peak: levels[0].value(), faint: isFaint(levels[0].value(), noise)}
	for i, l := range levels {
		excess := float32(math.Log2(float64((l.value()+noise)/(mean+noise)))) - 1
		if excess > 0 || i < named && l.value() >= found.peak/2 {
			found.enriched = append(found.enriched, enrichment{p.tissues[l.tissue], max(excess, 0), l.value() / max(mean*float32(len(levels)), noise)})
		}
	}
	return found, true
}

// restricted reports whether the highest tissues stand well above the rest, and together hold half of the expression.
func (p pattern) restricted() bool {
	var share float32
	for _, e := range p.enriched[:len(p.highest())] {
		share += e.share
	}
	return share >= 0.5 && p.enriched[0].excess >= 0.5
}

// highest returns the top tissue, and up to two more that come near it.
func (p pattern) highest() (tissues []string) {
	for _, e := range p.enriched[:min(3, len(p.enriched))] {
		if e.excess >= p.enriched[0].excess-1.5 {
			tissues = append(tissues, e.tissue)
		}
	}
	return tissues
}

// String returns the pattern in a few words.
func (p pattern) String() string {
	switch highest := p.highest(); {
	case p.faint:
		return "barely detected in the tissues measured"
	case p.restricted():
		return "expressed mainly in " + support.InWords(highest)
	default:
		return "expressed widely, most in " + support.InWords(highest[:min(2, len(highest))])
	}
}

// phrase introduces the genes that are expressed alike.
func (p pattern) phrase() string {
	if highest := p.highest(); p.restricted() && len(highest) <= 2 {
		return "expressed in " + support.InWords(highest) + " with"
	}
	return "co-expressed with"
}

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }
