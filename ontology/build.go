package ontology

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
)

// A vertex is a stanza whose ids are being resolved.
type vertex struct {
	*stanza
	above []edge
	below *edge // the first of a list
	open  int   // parents not yet ranked
	term  Term
}

type edge struct {
	child, parent *vertex
	relation      Relation
	sibling       *edge // the next below the same parent
}

// vertices finds a vertex by its id or alt_id.
type vertices map[string]*vertex

func (f *oboFile) build() (*DAG, error) {
	byID, live, err := f.vertices()
	if err != nil {
		return nil, err
	}
	edges := make([]edge, f.entries-len(f.stanzas))
	for _, v := range live {
		if err := byID.linkParents(v, edges); err != nil {
			return nil, err
		}
		edges = edges[len(v.above):]
	}
	ranked, err := rank(live)
	if err != nil {
		return nil, err
	}
	d := &DAG{release: f.release, aspectNames: slices.Clone(goAspects), ids: make([]string, 0, len(live)), names: make([]string, 0, len(live))}
	for _, v := range ranked {
		if err := d.addTerm(v, byID); err != nil {
			return nil, err
		}
	}
	for _, id := range f.formerIDs() {
		if v := byID[id]; v.obsolete || v.id != id {
			d.former = append(d.former, formerID{id, byID.successor(id)})
		}
	}
	return d, d.index()
}

// formerIDs returns the alt_ids and the ids of obsolete terms, sorted.
func (f *oboFile) formerIDs() []string {
	var ids []string
	for _, s := range f.stanzas {
		if ids = append(ids, s.altIDs...); s.obsolete {
			ids = append(ids, s.id)
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

func (f *oboFile) vertices() (byID vertices, live []*vertex, err error) {
	byID = make(vertices, len(f.stanzas))
	all, live := make([]vertex, len(f.stanzas)), make([]*vertex, 0, len(f.stanzas))
	for i, s := range f.stanzas {
		if s.id == "" {
			return nil, nil, fmt.Errorf("line %d: the term has no id", s.line)
		}
		if first, ok := byID[s.id]; ok {
			return nil, nil, fmt.Errorf("line %d: %s is already defined on line %d", s.line, s.id, first.line)
		}
		s.namespace = cmp.Or(s.namespace, f.defaultNamespace)
		all[i] = vertex{stanza: s, term: noTerm}
		byID[s.id] = &all[i]
		if !s.obsolete {
			live = append(live, &all[i])
		}
	}
	if len(live) == 0 {
		return nil, nil, errors.New("no live [Term] stanza: this is not an ontology in OBO format")
	}
	for i := range all {
		for _, id := range all[i].altIDs {
			if held := byID[id]; held == nil || all[i].claims(id, held) {
				byID[id] = &all[i]
			}
		}
	}
	return byID, live, nil
}

// claims reports whether v takes its alt_id from the vertex that holds it.
func (v *vertex) claims(id string, holder *vertex) bool {
	if v.obsolete != holder.obsolete {
		return holder.obsolete
	}
	return holder.id != id && v.id < holder.id
}

// successor returns the live term for an id. A term that was split among
// several has none: an annotation cannot tell which of them it meant.
func (byID vertices) successor(id string) Term {
	const maxReplacements = 16
	v := byID[id]
	for range maxReplacements {
		if v == nil {
			break
		}
		if !v.obsolete || len(v.replacedBy) != 1 {
			return v.term
		}
		v = byID[v.replacedBy[0]]
	}
	return noTerm
}

// linkParents joins v to its parents with the first of the spare edges.
func (byID vertices) linkParents(v *vertex, spare []edge) error {
	for _, l := range v.parents {
		parent := byID[l.target]
		if parent == nil && idSpace(l.target) == idSpace(v.id) {
			return fmt.Errorf("line %d: %s has the parent %s, which the file lacks; was it cut short?", v.line, v.id, l.target)
		}
		if parent != nil && !parent.obsolete && parent.namespace == v.namespace {
			spare[v.open] = edge{v, parent, l.kind, parent.below}
			parent.below = &spare[v.open]
			v.open++
		}
	}
	v.above = spare[:v.open]
	return nil
}

func idSpace(id string) string {
	space, _, _ := strings.Cut(id, ":")
	return space
}

// rank numbers the vertices by their longest path from a root, then by id (Kahn's algorithm).
func rank(live []*vertex) ([]*vertex, error) {
	ranked := slices.DeleteFunc(slices.Clone(live), func(v *vertex) bool { return v.open > 0 })
	for done := 0; done < len(ranked); {
		level := ranked[done:]
		slices.SortFunc(level, func(a, b *vertex) int { return strings.Compare(a.id, b.id) })
		for _, v := range level {
			v.term = Term(done)
			done++
			for e := v.below; e != nil; e = e.sibling {
				if e.child.open--; e.child.open == 0 {
					ranked = append(ranked, e.child)
				}
			}
		}
	}
	if i := slices.IndexFunc(live, func(v *vertex) bool { return v.open > 0 }); i >= 0 {
		return nil, cycleAbove(live[i])
	}
	return ranked, nil
}

// cycleAbove climbs from an unranked vertex until it comes to one for the second time.
func cycleAbove(v *vertex) error {
	var path []string
	for step := map[*vertex]int{}; ; {
		if first, ok := step[v]; ok {
			return fmt.Errorf("line %d: these terms form a cycle: %.2000s", v.line, strings.Join(append(path[first:], v.id), " -> "))
		}
		step[v] = len(path)
		path = append(path, v.id)
		v = v.above[slices.IndexFunc(v.above, func(e edge) bool { return e.parent.open > 0 })].parent
	}
}

func (d *DAG) addTerm(v *vertex, byID vertices) error {
	aspect := slices.Index(d.aspectNames, v.namespace)
	if aspect < 0 {
		if aspect = len(d.aspectNames); aspect > math.MaxUint8 {
			return fmt.Errorf("line %d: more than %d namespaces", v.line, aspect)
		}
		d.aspectNames = append(d.aspectNames, v.namespace)
	}
	d.ids, d.names, d.aspects = append(d.ids, v.id), append(d.names, v.name), append(d.aspects, Aspect(aspect))

	slices.SortFunc(v.above, func(a, b edge) int {
		return cmp.Or(cmp.Compare(a.parent.term, b.parent.term), cmp.Compare(a.relation, b.relation))
	})
	parents, relations := make([]Term, 0, 8), make([]Relation, 0, 8)
	for _, e := range slices.CompactFunc(v.above, func(a, b edge) bool { return a.parent == b.parent }) {
		parents, relations = append(parents, e.parent.term), append(relations, e.relation)
	}
	d.parents.add(parents...)
	d.relations.add(relations...)

	var regulates []Regulation
	for _, l := range v.regulates {
		if target := byID.successor(l.target); target != noTerm {
			regulates = append(regulates, Regulation{target, l.kind})
		}
	}
	slices.SortFunc(regulates, func(a, b Regulation) int {
		return cmp.Or(cmp.Compare(a.Target, b.Target), cmp.Compare(a.Sign, b.Sign))
	})
	d.regulates.add(slices.Compact(regulates)...)
	return nil
}
