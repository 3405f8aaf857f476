package model_test

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"maps"
	"math"
	"os"
	"runtime"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"rnago/internal/data/naming"
	"rnago/internal/method"
	"rnago/internal/model"
	"rnago/internal/model/modelfile"
	"rnago/internal/testkit/synthetic"
	"rnago/internal/testkit/trainingtest"
)

func TestAStoredModelAnswersAsBefore(t *testing.T) {
	for _, name := range method.Names {
		t.Run(string(name), func(t *testing.T) {
			before := trainingtest.ModelOf(t, name)
			stored := must(before.Encode())
			after := must(modelfile.Decode(stored))
			if !slices.Equal(predict(before, before.RNAs()...).Data, predict(after, after.RNAs()...).Data) {
				t.Error("the scores changed")
			}
			for _, node := range before.RNAs() {
				if diff := cmp.Diff(before.Curated(node), after.Curated(node)); diff != "" || before.Evidence(node) != after.Evidence(node) {
					t.Fatalf("the evidence or annotations of node %d changed: %s", node, diff)
				}
			}
			if !bytes.Equal(stored, must(after.Encode())) {
				t.Error("storing it again gives other bytes")
			}
		})
	}
}

func TestACompactModelKeepsEveryRNAAndTermButNoTable(t *testing.T) {
	for _, name := range method.Names {
		full := trainingtest.ModelOf(t, name)
		compact := must(full.Compact())
		if !slices.Equal(compact.RNAs(), full.RNAs()) || !slices.Equal(compact.Terms().Terms(), full.Terms().Terms()) {
			t.Errorf("%s: RNAs or terms were lost", name)
		}
		if len(full.Labels()) == 0 || len(compact.Labels()) != len(full.Labels()) || compact.Info.HasTables || compact.Info.Version == full.Info.Version {
			t.Errorf("%s: the compact model %s has tables, or the full one's version", name, compact.Info.Version)
		}
		if moved := farthest(predict(full, full.RNAs()...).Data, predict(compact, full.RNAs()...).Data); moved > 0.05 {
			t.Errorf("%s: a score moved by %.3f", name, moved)
		}
	}
}

func TestDecodeRefusesDamage(t *testing.T) {
	for _, stored := range [][]byte{must(trainingtest.Model(t).Encode()), must(os.ReadFile("testdata/format1.rnago"))} {
		for name, damage := range map[string]func(file []byte) []byte{
			"empty":                func([]byte) []byte { return nil },
			"a web page":           func([]byte) []byte { return bytes.Repeat([]byte("<html>"), 20) },
			"cut short":            func(file []byte) []byte { return file[:len(file)/2] },
			"a bit turned":         func(file []byte) []byte { file[len(file)/2] ^= 1; return file },
			"a false first length": func(file []byte) []byte { copy(file[28:], bytes.Repeat([]byte{0xff}, 32)); return file },
		} {
			if _, err := modelfile.Decode(damage(slices.Clone(stored))); !errors.Is(err, model.ErrCorrupt) {
				t.Errorf("%s: got %v", name, err)
			}
		}
		stored[len(model.Magic)] = model.Format + 1
		if _, err := modelfile.Decode(stored); !errors.Is(err, model.ErrNewerFormat) {
			t.Errorf("a newer format: got %v", err)
		}
	}
	if _, err := model.Decompress([]byte{1}, 1<<40); err == nil {
		t.Error("a false expanded length is accepted")
	}
}

// tamper returns a model's sections by name, and a function that stores them after edit has changed one.
func tamper(m *model.Model) ([]model.SectionName, func(model.SectionName, func([]byte) []byte) []byte) {
	sections := must(model.Unpack(must(m.Encode())))
	return slices.Sorted(maps.Keys(sections)), func(name model.SectionName, edit func([]byte) []byte) []byte {
		edited := maps.Clone(sections)
		edited.Add(name, edit(slices.Clone(must(sections[name]()))))
		return must(edited.Pack())
	}
}

func TestAFalseCountInAnySectionIsRefusedCheaply(t *testing.T) {
	const allowed = 32 << 20
	names, store := tamper(trainingtest.Model(t))
	for _, name := range names {
		file := store(name, func(data []byte) []byte { return append(binary.AppendVarint(nil, math.MaxInt32), data[1:]...) })
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := modelfile.Decode(file)
		runtime.ReadMemStats(&after)
		if allocated := after.TotalAlloc - before.TotalAlloc; !errors.Is(err, model.ErrCorrupt) || allocated > allowed {
			t.Errorf("section %s: got %v after allocating %d bytes", name, err, allocated)
		}
	}
}

// The file was stored by the first release and is never regenerated; the figures are what that release gave.
func TestFormat1StillOpens(t *testing.T) {
	m := must(modelfile.Decode(must(os.ReadFile("testdata/format1.rnago"))))
	for name, want := range map[string]struct {
		Sum, NewSum, Effect float32 // of the scores, of those of a new RNA of its kind, and of the first contributor
		Contributors        int
		First               string
	}{"hsa-miR-1-5p": {11.8718, 12.5340, 0.31475, 24, "hsa-miR-17-5p"}, "LNC1": {11.6885, 10.5672, 0.39780, 20, "PROT329"}} {
		rna, newScores := node(m, name), make([]float32, m.Terms().Len())
		partners := []model.Partner{{Node: node(m, synthetic.Protein(0)), Strong: true}, {Node: node(m, synthetic.Protein(1))}}
		must(m.PredictNew(t.Context(), model.Profile{Kind: m.Names.Kind(rna), Partners: partners}, newScores))
		why, got := must(m.Explain(t.Context(), rna, mostDistinctive(m, rna))).Contributors, want
		got.Sum, got.NewSum, got.Effect, got.Contributors, got.First = 0, 0, why[0].Effect, len(why), m.Names.Name(why[0].Node)
		for i, score := range predict(m, rna).Data {
			got.Sum, got.NewSum = got.Sum+score, got.NewSum+newScores[i]
		}
		if diff := cmp.Diff(want, got, cmpopts.EquateApprox(0, 1e-3)); diff != "" || len(m.Curated(rna)) == 0 {
			t.Errorf("%s has no annotations, or other figures: %s", name, diff)
		}
	}
}

// Whatever Decode accepts must be safe to use.
func FuzzDecode(f *testing.F) {
	full := trainingtest.Model(f)
	fullNames, storeFull := tamper(full)
	compactNames, storeCompact := tamper(must(full.Compact()))
	for index := range uint8(len(fullNames)) {
		f.Add(index%2 == 0, index, uint32(index), uint8(1), []byte{3})
	}
	f.Fuzz(func(t *testing.T, compact bool, index uint8, at uint32, cut uint8, patch []byte) {
		format1 := slices.Concat([]byte(model.Magic+"\x01\x00\x00\x00"), patch)
		sum := sha256.Sum256(format1)
		if _, err := modelfile.Decode(append(format1, sum[:]...)); err == nil {
			t.Fatal("accepted a few bytes as a model")
		}
		names, store := fullNames, storeFull
		if compact {
			names, store = compactNames, storeCompact
		}
		m, err := modelfile.Decode(store(names[int(index)%len(names)], func(data []byte) []byte {
			from := int(at) % len(data)
			return slices.Replace(data, from, min(len(data), from+int(cut)), patch...)
		}))
		if err != nil {
			if !errors.Is(err, model.ErrCorrupt) && !errors.Is(err, model.ErrNewerFormat) {
				t.Fatal(err)
			}
			return
		}
		predict(m, m.RNAs()...)
		scores := make([]float32, m.Terms().Len())
		for _, kind := range []naming.Kind{naming.MiRNA, naming.LncRNA} {
			_, _ = m.PredictNew(t.Context(), model.Profile{Kind: kind, Partners: []model.Partner{{Node: 0, Strong: true}}}, scores)
		}
		for rnas := range slices.Chunk(m.RNAs(), 100) {
			_, _ = m.Explain(t.Context(), rnas[0], m.Terms().Terms()[0])
		}
	})
}
