package main

import (
	"errors"
	"fmt"
	"io"
	"strconv"
	"time"
)

// A row is one piece of work, timed on both sides.
type row struct {
	work, peer   string
	ours, theirs time.Duration
	target       float64 // the ratio aimed for
	quality      string  // what was compared, with both sides' figures
	equallyGood  bool
}

// writeTable returns an error for each row whose results were not equally good.
// A missed target is shown but is no error, since it depends on the machine.
func writeTable(out io.Writer, rows []row) error {
	if len(rows) == 0 {
		return nil
	}
	fmt.Fprint(out, "\n| Work | Peer | Peer's time | rnago's time | Ratio | Target | Quality |\n|---|---|---|---|---|---|---|\n")
	var unequal []error
	for _, r := range rows {
		ratio, target := r.theirs.Seconds()/r.ours.Seconds(), fmt.Sprintf("%gx", r.target)
		if ratio < r.target {
			target += ", **missed**"
		}
		if !r.equallyGood {
			unequal = append(unequal, fmt.Errorf("%s: not equally good: %s", r.work, r.quality))
			r.quality = "**not equal**: " + r.quality
		}
		fmt.Fprintf(out, "| %s | %s | %s | %s | %sx | %s | %s |\n", r.work, r.peer, brief(r.theirs), brief(r.ours), strconv.FormatFloat(ratio, 'g', 3, 64), target, r.quality)
	}
	return errors.Join(unequal...)
}

// brief rounds a duration to three digits.
func brief(d time.Duration) time.Duration {
	unit := time.Nanosecond
	for d/unit >= 1000 {
		unit *= 10
	}
	return d.Round(unit)
}

// seconds converts a time reported by a peer.
func seconds(s float64) time.Duration { return time.Duration(s * float64(time.Second)) }

// fastest returns the shortest of several runs of work.
func fastest(runs int, work func() error) (time.Duration, error) {
	var best time.Duration
	for run := range runs {
		start := time.Now()
		if err := work(); err != nil {
			return 0, err
		}
		if took := time.Since(start); run == 0 || took < best {
			best = took
		}
	}
	return best, nil
}
