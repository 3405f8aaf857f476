package train

import (
	"fmt"
	"io"
	"text/tabwriter"

	"rnago/internal/data/provenance"
	"rnago/internal/model"
)

// WriteSummary says what became of each source's rows, what the model holds and how accurate it is.
func WriteSummary(w io.Writer, info model.Info) error {
	if err := provenance.WriteSummary(w, info.Sources); err != nil {
		return err
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "\nMethod %s, GO %s: %d terms for %d miRNAs and %d lncRNAs, learned from a network with %d proteins.\n",
		info.Method, info.GORelease, info.Terms, info.MiRNAs, info.LncRNAs, info.Proteins)
	if len(info.Figures) > 0 {
		fmt.Fprint(table, "\nCross-validated, biological process:\nbenchmark\tcases\tmethod\tFmax (95% interval)\tterm AUC\tmatched AUC\n")
	}
	for _, f := range info.Figures {
		fmt.Fprintf(table, "%s\t%d\t%s\t%.3f (%.3f-%.3f)\t%s\t%s\n", f.Benchmark, f.Cases, f.Method, f.Fmax, f.FmaxLow, f.FmaxHigh, auc(f.TermAUC), auc(f.MatchedAUC))
	}
	for _, f := range info.RoleFigures {
		fmt.Fprintf(table, "\nShort lists with a right term among the first five, %s benchmark:\nconfidence\tcases\thit\tchance\n", f.Benchmark)
		for confidence, rate := range f.ByConfidence() {
			fmt.Fprintf(table, "%s\t%d\t%.3f\t%.3f\n", confidence, rate.Cases, rate.Hit, rate.Chance)
		}
	}
	return table.Flush()
}

func auc(value float64) string {
	if value == 0 {
		return "-"
	}
	return fmt.Sprintf("%.3f", value)
}
