package embedding

import (
	"math/rand/v2"

	"rnago/matrix"
)

// A lane is one of the sequences of lessons that run side by side. Their number depends only on the graph.
type lane struct {
	random  *rand.Rand
	learn   learner
	walk    []int32
	lesson  lesson  // its rows are positions in used until it is studied
	used    []int32 // the distinct rows of the lesson, in order of first use
	firsts  []int   // step i is the first to use the rows used[firsts[i]:firsts[i+1]]
	places  []int32 // where each of used is worked on in this round
	numbers []int32 // by row: 1 + its position in used, or 0
}

// prepare writes the lesson for walks from the given nodes.
func (l *lane) prepare(c course, starts []int) {
	l.lesson.reset()
	for _, start := range starts {
		l.walk[0] = int32(start)
		if walk := c.walker(l.walk, l.random); len(walk) > 1 {
			c.plan(&l.lesson, walk, l.random)
		}
	}
	l.used, l.firsts = l.used[:0], l.firsts[:0]
	rows := l.lesson.rows
	for _, size := range l.lesson.steps {
		l.firsts = append(l.firsts, len(l.used))
		for k, row := range rows[:size.inputs+size.questions] {
			if l.numbers[row] == 0 {
				l.used = append(l.used, row)
				l.numbers[row] = int32(len(l.used))
			}
			rows[k] = l.numbers[row] - 1
		}
		rows = rows[size.inputs+size.questions:]
	}
	l.firsts = append(l.firsts, len(l.used), len(l.used))
	for _, row := range l.used {
		l.numbers[row] = 0
	}
}

// study takes the lesson's steps. It copies a contested row when it is first needed, just after it was fetched.
func (l *lane) study(table matrix.Dense, rate float32) {
	rows, answers, s := l.lesson.rows, l.lesson.answers, &step{rate: rate}
	for k, position := range rows {
		rows[k] = l.places[position]
	}
	for i, size := range l.lesson.steps {
		for k := l.firsts[i]; k < l.firsts[i+1]; k++ {
			if l.places[k] != l.used[k] {
				copy(table.Row(int(l.places[k])), table.Row(int(l.used[k])))
			}
		}
		s.inputs, s.questions, rows = rows[:size.inputs], rows[size.inputs:][:size.questions], rows[size.inputs+size.questions:]
		s.answers, answers = answers[:size.questions], answers[size.questions:]
		s.next = l.used[l.firsts[i+1]:l.firsts[i+2]]
		l.learn(s)
	}
}
