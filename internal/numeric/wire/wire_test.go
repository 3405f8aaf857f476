package wire

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestRoundTripAndTruncation(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		ints, texts, run := rapid.SliceOf(rapid.Int32()).Draw(t, "ints"), rapid.SliceOf(rapid.String()).Draw(t, "texts"), rapid.SliceOf(rapid.Byte()).Draw(t, "run")
		data := AppendBytes(AppendStrings(AppendInts(nil, ints), texts), run)
		read := func(data []byte) (same bool, err error) {
			r := NewReader(data)
			gotInts, gotTexts, gotRun := Ints[int32](r, math.MinInt32, math.MaxInt32), r.Strings(), r.Bytes()
			return slices.Equal(gotInts, ints) && slices.Equal(gotTexts, texts) && bytes.Equal(gotRun, run), r.Close()
		}
		if same, err := read(data); !same || err != nil {
			t.Fatalf("same: %v, error: %v", same, err)
		}
		if _, err := read(data[:rapid.IntRange(0, len(data)-1).Draw(t, "cut")]); err == nil {
			t.Fatal("cut data passed")
		}
	})
}

func TestFalseLengthsAndValuesAreRefused(t *testing.T) {
	for name, data := range map[string][]byte{
		"a huge length":     binary.AppendVarint(nil, 1<<50),
		"a negative length": binary.AppendVarint(nil, -1),
		"a value too high":  AppendInts(nil, []int{10}),
		"data left over":    append(AppendInts(nil, []int{1}), 0),
	} {
		r := NewReader(data)
		if Ints(r, 0, 9); r.Close() == nil {
			t.Errorf("%s passed", name)
		}
	}
}
