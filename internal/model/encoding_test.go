package model_test

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"math"
	"os"
	"runtime"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"rnago/internal/data/naming"
	"rnago/internal/method"
	"rnago/internal/model"
	"rnago/internal/testkit/trainingtest"
)

func TestAStoredModelAnswersAsBefore(t *testing.T) {
	for _, name := range method.Names {
		t.Run(string(name), func(t *testing.T) {
			before := trainingtest.ModelOf(t, name)
			stored := must(before.Encode())
			after := must(model.Decode(stored))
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
		if len(full.Labels()) == 0 || len(compact.Labels()) > 0 || compact.Info.HasTables || compact.Info.Version == full.Info.Version {
			t.Errorf("%s: the compact model %s has tables, or the full one's version", name, compact.Info.Version)
		}
		if moved := farthest(predict(full, full.RNAs()...).Data, predict(compact, full.RNAs()...).Data); moved > 0.05 {
			t.Errorf("%s: a score moved by %.3f", name, moved)
		}
	}
}

func resealed(file []byte) []byte {
	end := len(file) - sha256.Size
	sum := sha256.Sum256(file[:end])
	return append(file[:end], sum[:]...)
}

func TestDecodeRefusesDamage(t *testing.T) {
	stored := must(trainingtest.Model(t).Encode())
	const formatAt, firstLengthAt = 8, 12 + 16
	for name, c := range map[string]struct {
		damage func(file []byte) []byte
		want   error
	}{
		"empty":        {func([]byte) []byte { return nil }, model.ErrCorrupt},
		"a web page":   {func([]byte) []byte { return bytes.Repeat([]byte("<html>"), 20) }, model.ErrCorrupt},
		"cut short":    {func(file []byte) []byte { return file[:len(file)/2] }, model.ErrCorrupt},
		"a bit turned": {func(file []byte) []byte { file[len(file)/2] ^= 1; return file }, model.ErrCorrupt},
		"newer format": {func(file []byte) []byte { file[formatAt]++; return file }, model.ErrNewerFormat},
		"a false expanded length": {func(file []byte) []byte {
			binary.LittleEndian.PutUint64(file[firstLengthAt:], 1<<40)
			return resealed(file)
		}, model.ErrCorrupt},
		"a false stored length": {func(file []byte) []byte {
			binary.LittleEndian.PutUint64(file[firstLengthAt+8:], math.MaxUint64)
			return resealed(file)
		}, model.ErrCorrupt},
	} {
		if _, err := model.Decode(c.damage(slices.Clone(stored))); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
	}
}

func TestAFalseCountInAnySectionIsRefusedCheaply(t *testing.T) {
	const sections, allowed = 14, 32 << 20
	tamper := model.Tamper(t, trainingtest.Model(t))
	for index := range sections {
		file := tamper(index, func(data []byte) []byte { return append(binary.AppendVarint(nil, math.MaxInt32), data[1:]...) })
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := model.Decode(file)
		runtime.ReadMemStats(&after)
		if allocated := after.TotalAlloc - before.TotalAlloc; !errors.Is(err, model.ErrCorrupt) || allocated > allowed {
			t.Errorf("section %d: got %v after allocating %d bytes", index, err, allocated)
		}
	}
}

// The file was stored by the first release and is never regenerated; the scores are what that release gave.
func TestFormat1StillOpens(t *testing.T) {
	m := must(model.Decode(must(os.ReadFile("testdata/format1.rnago"))))
	for name, want := range map[string]float64{"hsa-miR-1-5p": 11.8718, "LNC1": 11.6885} {
		var sum float64
		for _, score := range predict(m, node(m, name)).Data {
			sum += float64(score)
		}
		if math.Abs(sum-want) > 1e-3 || len(m.Curated(node(m, name))) == 0 {
			t.Errorf("%s has no annotations, or its scores sum to %.4f, not %.4f", name, sum, want)
		}
	}
}

// Whatever Decode accepts must be safe to use.
func FuzzDecode(f *testing.F) {
	full := must(model.Decode(must(os.ReadFile("testdata/format1.rnago"))))
	tampers := map[bool]func(int, func([]byte) []byte) []byte{false: model.Tamper(f, full), true: model.Tamper(f, must(full.Compact()))}
	for index := range uint8(14) {
		f.Add(index%2 == 0, index, uint32(index), uint8(1), []byte{3})
	}
	f.Fuzz(func(t *testing.T, compact bool, index uint8, at uint32, cut uint8, patch []byte) {
		if _, err := model.Decode(resealed(slices.Concat([]byte("RNAGOMDL\x01\x00\x00\x00"), patch, make([]byte, sha256.Size)))); err == nil {
			t.Fatal("accepted a few bytes as a model")
		}
		m, err := model.Decode(tampers[compact](int(index), func(data []byte) []byte {
			from := int(at) % len(data)
			return slices.Replace(data, from, min(len(data), from+int(cut)), patch...)
		}))
		if err != nil {
			if !errors.Is(err, model.ErrCorrupt) {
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
