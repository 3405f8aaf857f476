package ontology

import (
	"fmt"
	"math"
	"slices"

	"rnago/internal/numeric/wire"
)

// MarshalBinary returns the DAG in a compact form. Equal DAGs give equal bytes.
func (d *DAG) MarshalBinary() ([]byte, error) {
	var targets, successors []Term
	var signs []Sign
	var formerIDs []string
	for _, r := range d.regulates.items {
		targets, signs = append(targets, r.Target), append(signs, r.Sign)
	}
	for _, f := range d.former {
		formerIDs, successors = append(formerIDs, f.id), append(successors, f.successor)
	}
	var data []byte
	for _, column := range [][]string{{d.release}, d.aspectNames, d.ids, d.names, formerIDs} {
		data = wire.AppendStrings(data, column)
	}
	data = wire.AppendInts(data, successors)
	data = wire.AppendInts(data, d.aspects)
	data = wire.AppendInts(data, d.parents.items)
	data = wire.AppendInts(data, d.relations.items)
	data = wire.AppendInts(data, d.parents.lengths())
	data = wire.AppendInts(data, targets)
	data = wire.AppendInts(data, signs)
	return wire.AppendInts(data, d.regulates.lengths()), nil
}

// UnmarshalBinary reads and validates what MarshalBinary wrote.
func (d *DAG) UnmarshalBinary(data []byte) error {
	r := wire.NewReader(data)
	release := r.Strings()
	*d = DAG{aspectNames: r.Strings(), ids: r.Strings(), names: r.Strings()}
	formerIDs := r.Strings()
	terms, last := d.Len(), Term(d.Len()-1)
	r.Require(len(release) == 1 && len(d.aspectNames) >= len(goAspects) && len(d.aspectNames) <= math.MaxUint8+1)
	successors := wire.Ints(r, noTerm, last)
	d.aspects = wire.Ints(r, 0, Aspect(len(d.aspectNames)-1))
	d.parents.items = wire.Ints(r, 0, last)
	d.relations.items = wire.Ints(r, IsA, PartOf)
	d.parents.ends = readEnds(r, terms, len(d.parents.items))
	d.relations.ends = d.parents.ends
	targets, signs := wire.Ints(r, 0, last), wire.Ints(r, Negative, Positive)
	d.regulates.ends = readEnds(r, terms, len(targets))
	r.Require(len(d.names) == terms && len(d.aspects) == terms && len(successors) == len(formerIDs) &&
		len(d.relations.items) == len(d.parents.items) && len(signs) == len(targets))
	if err := r.Close(); err != nil {
		return fmt.Errorf("ontology: %w", err)
	}

	d.release = release[0]
	for i, id := range formerIDs {
		d.former = append(d.former, formerID{id, successors[i]})
	}
	for i, target := range targets {
		d.regulates.items = append(d.regulates.items, Regulation{target, signs[i]})
	}
	for t := range Term(terms) {
		below := t
		for _, parent := range slices.Backward(d.Parents(t)) {
			if parent >= below || d.aspects[parent] != d.aspects[t] {
				return fmt.Errorf("ontology: parents of %.40q: %w", d.ids[t], wire.ErrCorrupt)
			}
			below = parent
		}
	}
	return d.index()
}

func (l *lists[T]) lengths() []int32 {
	lengths := make([]int32, len(l.ends))
	for i := range lengths {
		lengths[i] = int32(len(l.at(i)))
	}
	return lengths
}

// readEnds reads the lengths of count lists that hold items in all.
func readEnds(r *wire.Reader, count, items int) []int32 {
	ends := wire.Ints(r, 0, int32(items))
	total := 0
	for i, length := range ends {
		total += int(length)
		ends[i] = int32(total)
	}
	r.Require(len(ends) == count && total == items)
	return ends
}
