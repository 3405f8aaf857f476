package train_test

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"rnago/internal/data/naming"
	"rnago/internal/method"
	"rnago/internal/method/scoring"
	"rnago/internal/model"
	"rnago/internal/model/export"
	"rnago/internal/numeric/kernel"
	"rnago/internal/progress"
	"rnago/internal/testkit/trainingtest"
	"rnago/internal/train"
)

func contentHash(m *model.Model) string {
	_, hash, _ := strings.Cut(m.Info.Version, "-")
	return hash
}

func TestTheSeedAloneDecidesTheModel(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	sources := trainingtest.Sources(t)
	for _, name := range method.Names {
		train := func(cores int, seed uint64) string {
			runtime.GOMAXPROCS(cores)
			s := trainingtest.Settings()
			s.Seed = seed
			m, err := train.Train(t.Context(), sources, name, s)
			if err != nil {
				t.Fatal(err)
			}
			return contentHash(m)
		}
		if one, many, reseeded := train(1, 7), train(5, 7), train(2, 8); one != many || one == reseeded {
			t.Errorf("%s: %s on one core, %s on five, %s with another seed", name, one, many, reseeded)
		}
	}
}

func TestAModelRecordsHowItWasMadeAndBeatsTheBaselines(t *testing.T) {
	info := trainingtest.Model(t).Info
	if info.Method != string(method.Default) || info.GORelease == "" || len(info.Sources) == 0 || len(info.Sources[0].SHA256) != 64 || len(info.Settings) == 0 {
		t.Errorf("info is incomplete: %+v", info)
	}
	var used method.UsedSettings
	if err := json.Unmarshal(info.Settings, &used); err != nil || used.SVM.MaxPerClass != method.MaxPerClass || trainingtest.Settings().SVM.MaxPerClass <= method.MaxPerClass {
		t.Errorf("the cap on a class is not recorded: %s, %v", info.Settings, err)
	}
	figures := slices.DeleteFunc(slices.Clone(info.Figures), func(f model.Figure) bool { return f.Benchmark != "mirna" })
	if len(figures) != 4 {
		t.Fatalf("want the method and three baselines, got %+v", figures)
	}
	for _, baseline := range figures[1:] {
		if own := figures[0]; own.Method != info.Method || own.Fmax <= baseline.Fmax || own.MatchedAUC < baseline.MatchedAUC+0.1 {
			t.Errorf("%+v does not beat %+v", own, baseline)
		}
	}
}

// A lab may lack any kind of source but the proteins' annotations and some edges.
func TestTheDefaultMethodTrainsOnPartialSources(t *testing.T) {
	for _, lacking := range []string{"rnas.gaf", "genes.tsv", "format: string", "format: mirtarbase"} {
		t.Run(lacking, func(t *testing.T) {
			sources := trainingtest.Sources(t)
			text, err := os.ReadFile(sources)
			if err != nil || !strings.Contains(string(text), lacking) {
				t.Fatalf("no line to remove: %v", err)
			}
			lines := slices.DeleteFunc(strings.Split(string(text), "\n"), func(line string) bool { return strings.Contains(line, lacking) })
			if err := os.WriteFile(sources, []byte(strings.Join(lines, "\n")), 0o600); err != nil {
				t.Fatal(err)
			}
			m, err := train.Train(t.Context(), sources, method.Default, trainingtest.Settings())
			if err != nil {
				t.Fatal(err)
			}
			if m, err = m.Compact(); err != nil {
				t.Fatal(err)
			}
			scores := predict(m)
			for i, rna := range m.RNAs() {
				if top := slices.Max(scores.Row(i)); !(top > 0.01 && top <= 1) {
					t.Fatalf("the top score of %s is %v", m.Names.Name(rna), top)
				}
			}
		})
	}
}

func predict(m *model.Model) kernel.Matrix {
	scores := kernel.NewMatrix(len(m.RNAs()), m.Terms().Len())
	m.Predict(m.RNAs(), scores)
	return scores
}

// An interrupter ends the context when a given number of stages have begun.
type interrupter struct {
	stages *int
	cancel context.CancelFunc
}

func (i interrupter) Begin(string, int64) progress.Stage {
	if *i.stages--; *i.stages == 0 {
		i.cancel()
	}
	return progress.Begin(context.Background(), "", 0)
}

func TestTrainingStopsAtAnyStage(t *testing.T) {
	sources := trainingtest.Sources(t)
	for stage := 1; ; stage += 2 {
		ctx, cancel := context.WithCancel(t.Context())
		left := stage
		_, err := train.Train(progress.With(ctx, interrupter{&left, cancel}), sources, method.Default, trainingtest.Settings())
		if cancel(); left > 0 { // there are no more stages
			if stage < 7 || err != nil {
				t.Fatalf("training ended with %v after only %d stages", err, stage-left)
			}
			return
		}
		if !errors.Is(err, context.Canceled) {
			t.Fatalf("interrupted at stage %d, training returned %v", stage, err)
		}
	}
}

func TestExportedVectorsTrainTheSameModel(t *testing.T) {
	original := trainingtest.ModelOf(t, method.PmiRGO)
	space, err := scoring.SpaceOf(original, naming.Protein)
	if err != nil {
		t.Fatal(err)
	}
	var text strings.Builder
	if err := export.WriteWord2Vec(&text, space, original.Names, space.Placed()); err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "vectors.txt")
	if err := os.WriteFile(path, []byte(text.String()), 0o600); err != nil {
		t.Fatal(err)
	}
	imported, err := train.TrainOnVectors(t.Context(), trainingtest.Sources(t), path, trainingtest.Settings())
	if err != nil {
		t.Fatal(err)
	}
	difference := predict(imported).Data
	kernel.Axpy(-1, predict(original).Data, difference)
	if worst := max(slices.Max(difference), -slices.Min(difference)); worst > 0.02 { // the solver's tolerance
		t.Errorf("a score differs by %v", worst)
	}
	if last := imported.Info.Sources[len(imported.Info.Sources)-1]; last.Used != len(space.Placed()) || last.SHA256 == "" {
		t.Errorf("the vectors' report is %+v", last)
	}
}

func TestBadSettingsFailBeforeAnyFileIsRead(t *testing.T) {
	s := method.DefaultSettings()
	s.SetDimensions(0)
	if _, err := train.Train(t.Context(), "missing.yaml", method.Default, s); err == nil || !strings.Contains(err.Error(), "dimensions") {
		t.Errorf("got %v", err)
	}
}
