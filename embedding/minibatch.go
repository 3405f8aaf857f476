package embedding

import (
	"rnago/internal/numeric/kernel"
	"rnago/matrix"
)

// A minibatch is a list of gradient steps, built before any is taken so that the rows they touch are known.
// In each step, one matrix product scores every input row against every output row.
type minibatch struct {
	rows   []int32   // for each step, its inputs and then its outputs
	labels []float32 // one for each output
	steps  []stepSize
	closed struct{ rows, labels int } // how many belong to finished steps
}

type stepSize struct{ inputs, outputs int }

func (b *minibatch) reset() {
	*b = minibatch{rows: b.rows[:0], labels: b.labels[:0], steps: b.steps[:0]}
}

func (b *minibatch) addInputs(rows ...int32) { b.rows = append(b.rows, rows...) }

func (b *minibatch) addOutputs(rows []int32, labels []float32) {
	b.rows, b.labels = append(b.rows, rows...), append(b.labels, labels...)
}

func (b *minibatch) endStep() {
	outputs := len(b.labels) - b.closed.labels
	b.steps = append(b.steps, stepSize{len(b.rows) - b.closed.rows - outputs, outputs})
	b.closed.rows, b.closed.labels = len(b.rows), len(b.labels)
}

// A step is one step of a minibatch, in rows of the weight table.
type step struct {
	inputs, outputs []int32
	labels          []float32
	rate            float32
	next            []int32 // rows that the next step is the first to use
}

// A learner applies one gradient step to the weight table. It may keep scratch space.
type learner func(*step)

// logisticErrors returns rate·(label - σ(input·output)) with a row for each input and a column for each output.
func (s *step) logisticErrors(buffer []float32, inputs, outputs kernel.Picked) matrix.Dense {
	labels, rate := s.labels, s.rate
	m := matrix.Of(inputs.Len(), len(labels), buffer[:inputs.Len()*len(labels)])
	kernel.Dots(m, inputs, outputs)
	kernel.Sigmoid(m.Data)
	for i := range m.Rows {
		row := m.Row(i)[:len(labels)]
		for j, label := range labels {
			row[j] = rate * (label - row[j])
		}
	}
	return m
}
