// Package trainingtest trains small models on generated data, for tests.
package trainingtest

import (
	"context"
	"sync"
	"testing"

	"rnago/internal/method"
	"rnago/internal/model"
	"rnago/internal/testkit/synthetic"
	"rnago/internal/train"
)

// Settings train any method on [synthetic.Small] in about a second.
func Settings() method.Settings {
	s := method.DefaultSettings()
	s.SetDimensions(16)
	s.Network.Neighbors = 10
	s.Walk.Walks, s.Walk.Length = 5, 30
	s.DNGR.Hidden = []int{32}
	s.SVM.C, s.SVM.Gamma = 1, 1
	return s
}

// Sources writes [synthetic.Small] to a temporary folder and returns its sources.yaml.
func Sources(tb testing.TB) string {
	tb.Helper()
	path, err := synthetic.Write(tb.TempDir(), synthetic.Small)
	if err != nil {
		tb.Fatal(err)
	}
	return path
}

// Model returns a model of the default method.
func Model(tb testing.TB) *model.Model {
	tb.Helper()
	return ModelOf(tb, method.Default)
}

var trained = struct {
	sync.Mutex
	models map[method.Name]*model.Model
}{models: map[method.Name]*model.Model{}}

// ModelOf returns a model of the named method. Each is trained once and then shared.
func ModelOf(tb testing.TB, name method.Name) *model.Model {
	tb.Helper()
	trained.Lock()
	defer trained.Unlock()
	if trained.models[name] == nil {
		m, err := train.Train(context.Background(), Sources(tb), name, Settings())
		if err != nil {
			tb.Fatal(err)
		}
		trained.models[name] = m
	}
	return trained.models[name]
}
