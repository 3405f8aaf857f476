package eval

import (
	"fmt"
	"strings"
	"time"

	"rnago/internal/data/labels"
	"rnago/internal/data/naming"
	"rnago/internal/data/source"
)

// dateTrial trains on the annotations made before a date, and tests on the
// RNAs that had none by then and have some now.
func dateTrial(data *source.Dataset, now curated, date time.Time) (trial, error) {
	var earlier []labels.Annotation
	for _, annotation := range data.Annotations {
		if annotation.Date.IsZero() {
			return trial{}, undatedError(data, annotation)
		}
		if annotation.Date.Before(date) {
			earlier = append(earlier, annotation)
		}
	}
	then := newCurated(data, earlier)
	truth := now.rnas.Filter(func(n naming.Node) bool { return len(then.rnas.Of(n)) == 0 })
	if len(then.proteins) == 0 {
		return trial{}, fmt.Errorf("no protein was annotated before %s", date.Format(time.DateOnly))
	}
	if len(truth) == 0 {
		return trial{}, fmt.Errorf("no RNA was first annotated on or after %s", date.Format(time.DateOnly))
	}
	return trial{then.proteins, []split{{benchmark: DateSplit, truth: truth, folds: []fold{{then.rnas, truth.Nodes()}}}}}, nil
}

func undatedError(data *source.Dataset, example labels.Annotation) error {
	var files []string
	for _, report := range data.Reports {
		if !report.Dated && (report.Format == "gene2go" || report.Format == "gaf") {
			files = append(files, report.File)
		}
	}
	culprit := strings.Join(files, ", ")
	if culprit == "" {
		culprit = fmt.Sprintf("the annotation of %s with %s", data.Names.Name(example.Node), data.Ontology.ID(example.Term))
	}
	return fmt.Errorf("cannot split by date: there is no date in %s; list only GAF files with dates under annotations", culprit)
}
