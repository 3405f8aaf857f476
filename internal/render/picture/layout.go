package picture

import (
	"cmp"
	"slices"

	"rnago/ontology"
)

// Sizes, in pixels.
const (
	boxWidth   = 148
	boxHeight  = 78
	boxGap     = 14
	layerPitch = boxHeight + 40
	sweeps     = 12
)

// A vertex is a term's box, or a place where links to a term pass through a layer.
type vertex struct {
	term         ontology.Term
	passing      bool
	layer        int
	x            float64 // of the centre
	above, below []*vertex
}

func (v *vertex) width() float64 {
	if v.passing {
		return 0
	}
	return boxWidth
}

// A segment is the part of a link between two adjacent layers.
type segment struct {
	upper, lower *vertex
	relation     ontology.Relation
}

// A layout places one aspect's terms in layers, each term below all its parents,
// after Sugiyama, Tagawa and Toda (1981).
type layout struct {
	layers   [][]*vertex
	segments []segment
	width    float64
}

// newLayout takes terms in ascending order that include their own ancestors.
func newLayout(dag *ontology.DAG, terms []ontology.Term) *layout {
	l := &layout{}
	boxes := map[ontology.Term]*vertex{}
	// Long links of one relation to one parent share their way up.
	type passage struct {
		parent   ontology.Term
		relation ontology.Relation
		layer    int
	}
	passages := map[passage]*vertex{}
	for _, term := range terms {
		box := &vertex{term: term}
		for _, parent := range dag.Parents(term) {
			box.layer = max(box.layer, boxes[parent].layer+1)
		}
		boxes[term] = l.add(box)
		for _, parent := range dag.Parents(term) {
			upper, relation := boxes[parent], dag.Relation(term, parent)
			for layer := upper.layer + 1; layer < box.layer; layer++ {
				key := passage{parent, relation, layer}
				if passages[key] == nil {
					passages[key] = l.add(&vertex{term: parent, passing: true, layer: layer})
					l.join(upper, passages[key], relation)
				}
				upper = passages[key]
			}
			l.join(upper, box, relation)
		}
	}
	l.arrange()
	return l
}

func (l *layout) add(v *vertex) *vertex {
	if v.layer == len(l.layers) {
		l.layers = append(l.layers, nil)
	}
	v.x = float64(len(l.layers[v.layer]) * boxWidth)
	l.layers[v.layer] = append(l.layers[v.layer], v)
	return v
}

func (l *layout) join(upper, lower *vertex, relation ontology.Relation) {
	upper.below, lower.above = append(upper.below, lower), append(lower.above, upper)
	l.segments = append(l.segments, segment{upper, lower, relation})
}

// arrange sweeps down and up, drawing each vertex towards its neighbours, which untangles and straightens the links.
func (l *layout) arrange() {
	for range sweeps {
		for _, layer := range l.layers {
			settle(layer, func(v *vertex) []*vertex { return v.above })
		}
		for _, layer := range slices.Backward(l.layers) {
			settle(layer, func(v *vertex) []*vertex { return v.below })
		}
	}
	for range sweeps {
		for _, layer := range l.layers {
			settle(layer, func(v *vertex) []*vertex { return slices.Concat(v.above, v.below) })
		}
	}
	all := slices.Concat(l.layers...)
	left := all[0].x
	for _, v := range all {
		left = min(left, v.x-v.width()/2)
	}
	for _, v := range all {
		v.x -= left
		l.width = max(l.width, v.x+v.width()/2)
	}
}

// settle orders a layer by the mean place of each vertex's neighbours,
// and puts the vertices as near to those places as they can be without overlapping.
func settle(layer []*vertex, neighbors func(*vertex) []*vertex) {
	for _, v := range layer {
		if around := neighbors(v); len(around) > 0 {
			v.x = 0
			for _, neighbor := range around {
				v.x += neighbor.x / float64(len(around))
			}
		}
	}
	slices.SortStableFunc(layer, func(a, b *vertex) int { return cmp.Compare(a.x, b.x) })

	// Less its offset in a tightly packed layer, x must not decrease: an isotonic regression, by pooling.
	type pool struct {
		first      int
		sum, count float64
	}
	var pools []pool
	offsets := make([]float64, len(layer))
	for i, v := range layer {
		if i > 0 {
			offsets[i] = offsets[i-1] + (layer[i-1].width()+v.width())/2 + boxGap
		}
		p := pool{i, v.x - offsets[i], 1}
		for last := len(pools) - 1; last >= 0 && pools[last].sum/pools[last].count > p.sum/p.count; last-- {
			p, pools = pool{pools[last].first, pools[last].sum + p.sum, pools[last].count + p.count}, pools[:last]
		}
		pools = append(pools, p)
	}
	for _, p := range pools {
		for i := p.first; i < p.first+int(p.count); i++ {
			layer[i].x = p.sum/p.count + offsets[i]
		}
	}
}
