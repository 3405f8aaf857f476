package train_test

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"rnago/internal/method"
	"rnago/internal/model"
	"rnago/internal/testkit/trainingtest"
	"rnago/internal/train"
)

func TestNoAnnotationOfAnRNAEntersSupport(t *testing.T) {
	sources := trainingtest.Sources(t)
	path := filepath.Join(filepath.Dir(sources), "rnas.gaf")
	text, err := os.ReadFile(path)
	if err == nil {
		lines := strings.SplitAfter(string(text), "\n")
		err = os.WriteFile(path, []byte(strings.Join(lines[:len(lines)/2], "")), 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	halved, err := train.Train(t.Context(), sources, method.Default, trainingtest.Settings())
	if err != nil {
		t.Fatal(err)
	}
	whole, listed := trainingtest.Model(t), 0
	for _, node := range whole.RNAs() {
		want := model.SupportSummaries.Must(whole).Summary(int(node))
		if got := model.SupportSummaries.Must(halved).Summary(int(node)); !reflect.DeepEqual(got, want) {
			t.Fatalf("%s: %v, want %v", whole.Names.Name(node), got, want)
		}
		listed += len(want.Predictions)
	}
	if listed == 0 || len(halved.Labels()) >= len(whole.Labels()) {
		t.Errorf("%d predictions; %d and %d curated RNAs", listed, len(whole.Labels()), len(halved.Labels()))
	}
}
