package embedding

import (
	"rnago/internal/numeric/kernel"
	"rnago/matrix"
)

// A lesson is a list of gradient steps, written out before any is taken so that the rows they touch are known.
// Each step asks all of its inputs all of its questions.
type lesson struct {
	rows    []int32   // for each step, its inputs and then its questions
	answers []float32 // one for each question
	steps   []stepSize
	closed  struct{ rows, answers int } // how many belong to finished steps
}

type stepSize struct{ inputs, questions int }

func (l *lesson) reset() { *l = lesson{rows: l.rows[:0], answers: l.answers[:0], steps: l.steps[:0]} }

func (l *lesson) addInputs(rows ...int32) { l.rows = append(l.rows, rows...) }

func (l *lesson) addQuestion(row int32, answer float32) {
	l.rows, l.answers = append(l.rows, row), append(l.answers, answer)
}

func (l *lesson) addQuestions(rows []int32, answers []float32) {
	l.rows, l.answers = append(l.rows, rows...), append(l.answers, answers...)
}

func (l *lesson) endStep() {
	questions := len(l.answers) - l.closed.answers
	l.steps = append(l.steps, stepSize{len(l.rows) - l.closed.rows - questions, questions})
	l.closed.rows, l.closed.answers = len(l.rows), len(l.answers)
}

// A step is one step of a lesson, in rows of the table.
type step struct {
	inputs, questions []int32
	answers           []float32
	rate              float32
	next              []int32 // rows that the next step is the first to use
}

// A learner takes a step. It may keep scratch space.
type learner func(*step)

// logisticErrors returns rate·(answer - σ(input·question)) with a row for each input and a column for each question.
func (s *step) logisticErrors(buffer []float32, inputs, questions kernel.Picked) matrix.Dense {
	answers, rate := s.answers, s.rate
	m := matrix.Of(inputs.Len(), len(answers), buffer[:inputs.Len()*len(answers)])
	kernel.Dots(m, inputs, questions)
	kernel.Sigmoid(m.Data)
	for i := range m.Rows {
		row := m.Row(i)[:len(answers)]
		for j, answer := range answers {
			row[j] = rate * (answer - row[j])
		}
	}
	return m
}
