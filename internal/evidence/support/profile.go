package support

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"rnago/internal/data/naming"
	"rnago/internal/numeric/kernel"
	"rnago/ontology"
)

// Support is kept in tenths, up to most.
const most = math.MaxUint8 / 10.0

// least returns the support below which a term counts as having none. It is lower for miRNAs,
// which are few, because weak support that a list's members share adds up in an enrichment.
func least(kind naming.Kind) float32 {
	if kind == naming.MiRNA {
		return 0.4
	}
	return 1
}

func tenths(support float32) uint8  { return uint8(min(support, most)*10 + 0.5) }
func fromTenths(n uint8) float32    { return float32(n) / 10 }
func round(support float32) float32 { return fromTenths(tenths(support)) }

// MaxListed is the most predictions that an RNA has.
const MaxListed = 20

// A Summary is what an RNA's evidence points to most.
type Summary struct {
	// Context says where the RNA is expressed and where it lies.
	Context string
	// Chance is the best support that any term gets from shuffles of the RNA's evidence,
	// or 0 if no term has enough support for that to matter.
	Chance float32
	// Predictions have some confidence and no near-repeats. The best supported comes first.
	Predictions []Prediction
}

// Best returns the predictions of a default reply: up to 12 of medium or high confidence, and weaker ones to make up five.
func (s Summary) Best(l Levels) []Prediction {
	const fewest, most = 5, 12
	n := min(fewest, len(s.Predictions))
	for n < min(most, len(s.Predictions)) && l.Confidence(s.Predictions[n].Support, s.Chance) >= Medium {
		n++
	}
	return s.Predictions[:n]
}

// A Prediction is a term with the reasons for its support.
type Prediction struct {
	Value
	Reasons []Reason // the strongest first
}

// A Reason is one association's part in a prediction.
type Reason struct {
	Kind   Kind
	Phrase string
	Genes  []naming.Node // those that follow the phrase, if any
}

// A Profile is all of an RNA's support.
type Profile struct {
	Summary
	Values []Value // ascending by term, without those that are next to nothing
}

// Of returns a term's support among ascending values.
func Of(values []Value, term ontology.Term) float32 {
	if i, ok := slices.BinarySearchFunc(values, term, func(v Value, t ontology.Term) int { return cmp.Compare(v.Term, t) }); ok {
		return values[i].Support
	}
	return 0
}

// Profile measures the RNA's support for every term, and picks its predictions.
func (s *Scorer) Profile(rna RNA) Profile {
	support, values, release := s.measure(rna, nil)
	defer release()
	var p Profile
	var candidates []kernel.Ranked
	for column, exact := range support {
		if value := round(exact); value >= least(rna.Kind) {
			if p.Values = append(p.Values, Value{s.terms[column], value}); value >= s.Levels.Low {
				candidates = append(candidates, kernel.NewRanked(int32(column), exact))
			}
		}
	}
	slices.Sort(candidates)
	slices.Reverse(candidates)
	for _, column := range s.shortlist(rna, values, candidates) {
		p.Predictions = append(p.Predictions, Prediction{Value{s.terms[column], round(support[column])}, s.reasons(rna, values, column)})
	}
	if len(p.Predictions) > 0 && p.Predictions[0].Support >= s.Levels.Medium {
		p.Chance = s.chance(rna)
	}
	var context []string
	for _, a := range rna.Associations {
		if a.Context != "" {
			context = append(context, a.Context)
		}
	}
	p.Context = strings.Join(context, "; ")
	return p
}
