package export

import (
	"fmt"
	"io"

	"rnago/internal/method/scoring"
	"rnago/ontology"
)

// WriteSVM writes the SVM of the term with that id or name in LIBSVM's model format.
func WriteSVM(w io.Writer, space *scoring.FeatureSpace, dag *ontology.DAG, idOrName string) error {
	term, named := dag.Named(idOrName)
	if !named {
		var err error
		if term, err = dag.Lookup(idOrName); err != nil {
			return err
		}
	}
	column, ok := space.Column(term)
	if !ok {
		return fmt.Errorf("%s (%s) has no SVM: too few proteins carry it, or all do", dag.ID(term), dag.Name(term))
	}
	// The space's sigmoid is Platt's plus the term's prior log-odds, times the C-SVM's share.
	svm, platt := space.SVMs.Only([]int32{int32(column)}), []float32{0}
	svm.LogOdds(platt)
	prior := space.Offset[column]*svm.Slope(0)/space.Slope[column] - platt[0]
	return svm.Shifted([]float32{prior}).WriteLIBSVM(w, 0)
}
