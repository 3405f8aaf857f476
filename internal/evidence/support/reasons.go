package support

import (
	"cmp"
	"slices"
	"strings"

	"rnago/internal/numeric/kernel"
)

// reasons returns the few associations that give a column most of its support, each of another kind.
// One of them names genes if any can.
func (s *Scorer) reasons(rna RNA, values kernel.Matrix, column int) (reasons []Reason) {
	const maxReasons, leastShare = 3, 0.35 // of the strongest
	order := make([]int, len(rna.Associations))
	for i := range order {
		order[i] = i
	}
	value := func(i int) float32 { return values.Row(i)[column] }
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(value(j), value(i)) })
	named := false
	for _, i := range order {
		a := &rna.Associations[i]
		strong := value(i) >= leastShare*value(order[0]) && len(reasons) < maxReasons
		told := slices.ContainsFunc(reasons, func(r Reason) bool { return r.Kind == a.Kind })
		if value(i) > 0 && !told && (strong || !named && len(a.Proteins) > 0) {
			reasons, named = append(reasons, s.reason(a, column)), named || len(a.Proteins) > 0
		}
	}
	// "expressed in liver" adds nothing to "expressed in liver with APOA1".
	all := slices.Clone(reasons)
	return slices.DeleteFunc(reasons, func(r Reason) bool {
		return len(r.Genes) == 0 && slices.ContainsFunc(all, func(fuller Reason) bool {
			return len(fuller.Genes) > 0 && strings.Contains(fuller.Phrase, r.Phrase)
		})
	})
}

// reason names the association's weightiest few proteins that carry the column's term.
func (s *Scorer) reason(a *Association, column int) Reason {
	const maxGenes, leastShare = 3, 0.2 // of the weightiest
	var carriers []Protein
	for _, p := range a.Proteins {
		if p.Weight *= s.carries(p.Node, column); p.Weight > 0 {
			carriers = append(carriers, p)
		}
	}
	if len(carriers) == 0 {
		return Reason{Kind: a.Kind, Phrase: a.Phrases[0]}
	}
	slices.SortStableFunc(carriers, func(p, q Protein) int { return cmp.Compare(q.Weight, p.Weight) })
	r := Reason{Kind: a.Kind, Phrase: a.Phrases[carriers[0].Phrase]}
	for _, p := range carriers {
		if p.Phrase == carriers[0].Phrase && p.Weight >= leastShare*carriers[0].Weight && len(r.Genes) < maxGenes {
			r.Genes = append(r.Genes, p.Node)
		}
	}
	return r
}
