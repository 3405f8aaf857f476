package mirna

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"rnago/internal/data/naming"
	"rnago/internal/method/scoring"
	"rnago/internal/model"
	"rnago/internal/numeric/wire"
)

// The sections beside the scorer's own. The targets are optional.
var (
	ParametersPart = model.Columns("mirna-regression", readParameters)
	TargetsPart    = model.Columns("targets", readTargets)
)

func (p Parameters) encode() ([]byte, error) {
	hyperparameters, err := json.Marshal(p.Hyperparameters)
	data := wire.AppendStrings(wire.AppendBytes(nil, hyperparameters), featureNames[:])
	data = wire.AppendInts(wire.AppendInts(wire.AppendInts(data, p.Binders), p.StrongBinders), []int{p.MostStrong, p.MostTargets})
	data = model.AppendFloats(model.AppendFloats(model.AppendFloats(data, p.Strong), p.Weak), p.ProteinRates)
	for _, a := range p.Aspects {
		data = wire.AppendInts(wire.AppendInts(data, []int{a.Cases}), a.Carriers)
		data = wire.AppendInts(wire.AppendInts(data, a.Leaves), a.Uses)
		for _, groups := range a.Weights {
			for _, weights := range groups {
				data = model.AppendFloats(data, weights[:])
			}
		}
	}
	return data, err
}

// usable reports whether scoring with h divides by no zero and inverts no singular matrix.
func (h Hyperparameters) usable() bool {
	positive := []float32{float32(h.WeakSample), h.WeakWeight, h.StrongCenter, h.TargetCenter, h.PriorCases, h.PredictedSmoothing,
		h.SilencedSmoothing, h.RaritySmoothing, h.OwnWeight, h.Ridge, h.VarianceFloor, h.OverlapPrior}
	return slices.Min(positive) >= 1e-6 && slices.Max(positive) <= 1e6 && h.Ridge >= 0.1
}

func readParameters(r *model.Reader) (p Parameters) {
	space, err := scoring.LoadSpace(r.Model, scoring.ProteinSpace)
	if !r.Check(err) {
		return p
	}
	r.Require(json.Unmarshal(r.Bytes(), &p.Hyperparameters) == nil && p.usable())
	var stored []int // the feature of each stored weight
	for _, name := range r.Strings() {
		if stored = append(stored, slices.Index(featureNames[:], name)); stored[len(stored)-1] < 0 {
			r.Check(fmt.Errorf("%w: it scores miRNAs by the unknown feature %.40q", model.ErrNewerFormat, name))
			return p
		}
	}
	nodes, columns, terms := r.Model.Names.Len(), len(space.Terms), r.Model.Terms().Len()
	p.Binders, p.StrongBinders = model.Counts[int32](r, nodes), model.Counts[int32](r, nodes)
	most := model.Counts[int](r, 2)
	p.MostStrong, p.MostTargets = most[0], most[1]
	p.Strong, p.Weak = model.Sized(r, r.Probabilities(), columns), model.Sized(r, r.Probabilities(), columns)
	p.ProteinRates = model.Sized(r, r.Probabilities(), terms)
	for i := range p.Aspects {
		a := &p.Aspects[i]
		a.Cases, a.Carriers = model.Counts[int](r, 1)[0], model.Counts[int32](r, terms)
		a.Leaves = model.Ascending(r, r.Terms())
		a.Uses = model.Counts[int32](r, len(a.Leaves))
		for set := range a.Weights {
			for group := range a.Weights[set] {
				for k, weight := range model.Sized(r, r.Floats(), len(stored)) {
					a.Weights[set][group][stored[k]] = weight
				}
			}
		}
	}
	return p
}

func encodeTargets(targets map[naming.Node]Targets) []byte {
	miRNAs := slices.Sorted(maps.Keys(targets))
	data := wire.AppendInts(nil, miRNAs)
	for _, node := range miRNAs {
		data = wire.AppendInts(wire.AppendInts(data, targets[node].Strong), targets[node].Weak)
	}
	return data
}

func readTargets(r *model.Reader) map[naming.Node]Targets {
	targets := map[naming.Node]Targets{}
	for _, node := range model.Ascending(r, r.Nodes()) {
		targets[node] = Targets{Strong: model.Ascending(r, r.Nodes()), Weak: model.Ascending(r, r.Nodes())}
	}
	return targets
}
