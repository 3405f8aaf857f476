package main

import (
	"strings"
	"testing"
	"time"
)

func TestTableMarksMissesAndFailsOnUnequalResults(t *testing.T) {
	var table strings.Builder
	missed := row{work: "w", peer: "p", ours: time.Second, theirs: 1234567 * time.Microsecond, target: 2, quality: "q", equallyGood: true}
	if err := writeTable(&table, []row{missed}); err != nil || !strings.Contains(table.String(), "| w | p | 1.23s | 1s | 1.23x | 2x, **missed** | q |") {
		t.Errorf("got %v and\n%s", err, table.String())
	}
	missed.equallyGood = false
	if writeTable(&table, []row{missed}) == nil {
		t.Error("unequal results gave no error")
	}
}

func TestExtrapolateFollowsAPowerLawUpToTheLargestSample(t *testing.T) {
	task := svmTask{positives: [][]int32{make([]int32, 10), make([]int32, 30), make([]int32, 500)}}
	sample := []sampledTerm{{rows: make([]int32, 20), Train: 1}, {rows: make([]int32, 200), Train: 100}}
	if got := task.extrapolate(sample, func(s sampledTerm) float64 { return s.Train }).Round(time.Millisecond); got != (1+9+100)*time.Second {
		t.Errorf("got %s", got)
	}
}
