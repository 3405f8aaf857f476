package parallel

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"pgregory.net/rapid"
)

func TestBlocksVisitEachIndexOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n, size := rapid.IntRange(0, 200).Draw(t, "n"), rapid.IntRange(1, 50).Draw(t, "size")
		visits := make([]int, n)
		err := Blocks(t.Context(), n, size, func(lo, hi int) {
			for i := lo; i < hi; i++ {
				visits[i]++
			}
		})
		if err != nil || !slices.Equal(visits, slices.Repeat([]int{1}, n)) {
			t.Fatalf("visits %v, error %v", visits, err)
		}
	})
}

func TestForStopsWhenTheContextEnds(t *testing.T) {
	const n = 1 << 20
	ctx, cancel := context.WithCancel(t.Context())
	var calls atomic.Int64
	err := For(ctx, n, func(int) {
		calls.Add(1)
		cancel()
	})
	if !errors.Is(err, context.Canceled) || calls.Load() == n {
		t.Errorf("made %d calls and returned %v", calls.Load(), err)
	}
}

func TestAPanicReachesTheCaller(t *testing.T) {
	for _, n := range []int{1, 100} {
		func() {
			defer func() {
				if cause, _ := recover().(string); !strings.HasPrefix(cause, "broken") {
					t.Errorf("of %d steps: recovered %q", n, cause)
				}
			}()
			_ = For(t.Context(), n, func(int) { panic("broken") })
		}()
	}
}
