package genome

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"rnago/internal/data/naming"
	"rnago/internal/numeric/wire"
)

func TestParseLocus(t *testing.T) {
	for text, want := range map[string]Locus{
		"chr2:100-200": {"2", 100, 200, NoStrand}, "chrx:1,000-2,000:-": {"X", 1000, 2000, Reverse},
		"M:5..9(+)": {"MT", 5, 9, Forward}, "chr7: 10 - 20": {"7", 10, 20, NoStrand},
		"chr2:200-100": {}, "chr2:0-5": {}, "chr2": {}, "chr:1-2": {}, "chr1:1-999999999": {},
	} {
		if got, err := ParseLocus(text); got != want || (err == nil) != (want != Locus{}) {
			t.Errorf("%s: got %+v, %v", text, got, err)
		}
	}
}

func FuzzParseLocus(f *testing.F) {
	f.Add("chr2:1,000-2,000:-")
	f.Fuzz(func(t *testing.T, text string) {
		if l, err := ParseLocus(text); err == nil && (l.Start < 1 || l.End < l.Start || l.End > MaxPosition || l.Chromosome == "") {
			t.Fatalf("accepted %+v", l)
		}
	})
}

func TestAStoredMapFindsWhatAScanDoes(t *testing.T) {
	loci := rapid.Custom(func(t *rapid.T) Locus {
		start := rapid.IntRange(1, 1000).Draw(t, "start")
		return Locus{rapid.SampledFrom([]string{"1", "10", "X"}).Draw(t, "chromosome"), start, start + rapid.IntRange(0, 400).Draw(t, "length"), Forward}
	})
	rapid.Check(t, func(t *rapid.T) {
		var genes []Gene
		for node, l := range rapid.SliceOfN(loci, 0, 40).Draw(t, "genes") {
			genes = append(genes, Gene{naming.Node(node), l})
		}
		r := wire.NewReader(NewMap(genes).Append(nil))
		m, around, within := Read(r, 40), loci.Draw(t, "around"), rapid.IntRange(0, 200).Draw(t, "within")
		want := slices.DeleteFunc(genes, func(g Gene) bool {
			return g.Chromosome != around.Chromosome || g.Start > around.End+within || g.End < around.Start-within
		})
		if got := slices.Collect(m.Near(around, within)); r.Close() != nil || !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}
