package classifier

import (
	"fmt"
	"io"
	"strconv"
)

// WriteLIBSVM writes a term's machine in LIBSVM's text format, with the labels 1 (has the term) and -1.
// Given this model and a query, `svm-predict -b 1` prints the probability that the model gives.
func (o *OneVsRest) WriteLIBSVM(w io.Writer, term int) error {
	var positives, negatives []byte
	var positiveCount int
	m := &o.machines[term]
	for k, coefficient := range m.coefficients {
		if vector := o.vectors.Row(int(m.supports[k])); coefficient > 0 {
			positives = appendLine(positives, coefficient, vector)
			positiveCount++
		} else {
			negatives = appendLine(negatives, coefficient, vector)
		}
	}
	// LIBSVM subtracts rho, and its sigmoid is 1/(1+exp(A·d+B)).
	const layout = "svm_type c_svc\nkernel_type rbf\ngamma %g\nnr_class 2\ntotal_sv %d\nrho %g\n" +
		"label 1 -1\nprobA %g\nprobB %g\nnr_sv %d %d\nSV\n%s%s"
	_, err := fmt.Fprintf(w, layout, o.vectors.Gamma, len(m.supports), -m.bias,
		-m.sigmoid.Slope, -m.sigmoid.Offset, positiveCount, len(m.supports)-positiveCount, positives, negatives)
	return err
}

// appendLine appends one line of a LIBSVM data or model file: a label or coefficient, then a vector.
func appendLine(text []byte, label float32, vector []float32) []byte {
	text = strconv.AppendFloat(text, float64(label), 'g', -1, 32)
	for d, v := range vector {
		text = strconv.AppendInt(append(text, ' '), int64(d+1), 10)
		text = strconv.AppendFloat(append(text, ':'), float64(v), 'g', -1, 32)
	}
	return append(text, '\n')
}
