package method

import (
	"math/rand/v2"
	"strings"
	"testing"

	"rnago/internal/data/labels"
	"rnago/internal/data/naming"
	"rnago/internal/numeric/kernel"
	"rnago/internal/numeric/logistic"
	"rnago/ontology"
)

func TestSVMsCountForACommonTermOnlyAsFarAsCuratedLncRNAsProve(t *testing.T) {
	dag, err := ontology.Parse(strings.NewReader("[Term]\nid: GO:1\nname: a\nnamespace: biological_process\n"))
	if err != nil {
		t.Fatal(err)
	}
	random := rand.New(rand.NewPCG(1, 2))
	// proven draws lncRNAs whose labels follow the log-odds with a scale.
	proven := func(lncRNAs int, scale float32) float32 {
		curated, logOdds := labels.Set{}, kernel.NewMatrix(lncRNAs, 1)
		for i := range logOdds.Data {
			logOdds.Data[i], curated[naming.Node(i)] = float32(random.NormFloat64()), nil
			if random.Float32() < logistic.Sigmoid(scale*logOdds.Data[i]) {
				curated[naming.Node(i)] = []ontology.Term{0}
			}
		}
		return provenScale(dag, curated, []ontology.Term{0}, logOdds, []float32{0.5})
	}
	if got := proven(10_000, 0.5); got < 0.38 || got > 0.5 {
		t.Errorf("many lncRNAs prove %v of a scale of 0.5", got)
	}
	var byChance int
	for range 200 {
		if proven(50, 0) > 0 {
			byChance++
		}
	}
	if byChance > 10 || proven(1, 1) != 0 {
		t.Errorf("%d of 200 sets of unrelated labels prove a scale, or one lncRNA does", byChance)
	}
}
