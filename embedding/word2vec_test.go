package embedding

import (
	"bytes"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"rnago/internal/numeric/kernel"
)

func TestWord2VecRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		names := rapid.SliceOfNDistinct(rapid.StringMatching(`[!-~é]+`), 1, 5, rapid.ID).Draw(t, "names")
		vectors := kernel.NewMatrix(len(names), rapid.IntRange(1, 4).Draw(t, "dimensions"))
		for i := range vectors.Data {
			vectors.Data[i] = rapid.Float32Range(-math.MaxFloat32, math.MaxFloat32).Draw(t, "value")
		}
		var text bytes.Buffer
		if err := WriteWord2Vec(&text, names, vectors); err != nil {
			t.Fatal(err)
		}
		gotNames, got, err := ReadWord2Vec(&text)
		if err != nil || !slices.Equal(gotNames, names) || !slices.Equal(got.Data, vectors.Data) {
			t.Fatalf("read back %q, %v, %v", gotNames, got, err)
		}
	})
}

func TestReadWord2VecLayouts(t *testing.T) {
	for _, text := range []string{
		"2 2\nTP53 1 -0.5\nNEAT1 0.25 3\n",
		"TP53 1 -0.5\nNEAT1 0.25 3",
		"\r\n2\t2\t\r\nTP53\t1.0\t-5E-1 \r\n\r\n  NEAT1  .25  +3\r\n\r\n",
	} {
		names, vectors, err := ReadWord2Vec(strings.NewReader(text))
		if err != nil || !slices.Equal(names, []string{"TP53", "NEAT1"}) || !slices.Equal(vectors.Row(1), []float32{0.25, 3}) {
			t.Errorf("%q gave %q, %v, %v", text, names, vectors, err)
		}
	}
}

func TestReadWord2VecErrors(t *testing.T) {
	for text, want := range map[string]string{
		"":                          "no vectors",
		"a,1,2\n":                   "line 1: want the numbers",
		"3 1\na 1\n":                "promises 3 vectors, but there are 1",
		"2000000000 9999\n":         "line 1: dimensions must be from 1 to 4096",
		"a 1 2\n\nb 1\n":            `line 3: "b" has 1 values, not 2`,
		"a 1\na 2\n":                `line 2: "a" already has a vector on line 1`,
		"a 0,5\n":                   `line 1: "0,5" is not a finite number`,
		"a NaN\n":                   "not a finite number",
		"a 1e39\n":                  "not a finite number",
		strings.Repeat("a ", 1<<20): "line 1: longer than",
	} {
		if _, _, err := ReadWord2Vec(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30q gave %v, want %q", text, err, want)
		}
	}
}

func TestWriteWord2VecRefusesSpacesInNames(t *testing.T) {
	var text bytes.Buffer
	if err := WriteWord2Vec(&text, []string{"a\nb"}, kernel.NewMatrix(1, 1)); err == nil || text.Len() > 0 {
		t.Errorf("wrote %q, with the error %v", text.String(), err)
	}
}

func FuzzReadWord2Vec(f *testing.F) {
	f.Add("2 2\na 1 2\nb 3 4e-3\n")
	f.Add("7 0.5\n")
	f.Fuzz(func(t *testing.T, text string) {
		names, vectors, err := ReadWord2Vec(strings.NewReader(text))
		if err != nil {
			return
		}
		var written bytes.Buffer
		must(t, WriteWord2Vec(&written, names, vectors))
		namesAgain, again, err := ReadWord2Vec(&written)
		must(t, err)
		if !slices.Equal(namesAgain, names) || !slices.Equal(again.Data, vectors.Data) {
			t.Errorf("%q changed on being written", text)
		}
	})
}
