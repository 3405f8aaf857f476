// Command manual refreshes the tables of a Markdown page from saved results.
//
//	go run ./internal/eval/report/manual RESULTS_FOLDER docs/accuracy.md
//
// A table stands between <!-- table {JSON of a request} --> and <!-- end -->.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/google/renameio/v2/maybe"

	"rnago/internal/eval"
	"rnago/internal/eval/report"
	"rnago/internal/method"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: manual RESULTS_FOLDER PAGE")
	}
	page, err := os.ReadFile(os.Args[2])
	if err == nil {
		page, err = refresh(page, os.Args[1])
	}
	if err == nil {
		err = maybe.WriteFile(os.Args[2], page, 0o666)
	}
	if err != nil {
		log.Fatal(err)
	}
}

var block = regexp.MustCompile(`(?s)(<!-- table (\{[^\n]*\}) -->\n).*?(<!-- end -->)`)

func refresh(page []byte, folder string) ([]byte, error) {
	var errs []error
	page = block.ReplaceAllFunc(page, func(old []byte) []byte {
		parts := block.FindSubmatch(old)
		table, err := answer(parts[2], folder)
		if err != nil {
			errs = append(errs, fmt.Errorf("%s: %w", parts[2], err))
		}
		return slices.Concat(parts[1], []byte(markdown(table)), parts[3])
	})
	return page, errors.Join(errs...)
}

// A request says which table to make from which results.
type request struct {
	Show       string                 // figures, differences or calibration
	Runs       []string               // files in the folder, without .json
	Benchmarks []eval.Benchmark       // several add a column
	Networks   []eval.Network         // by default only the full one
	Seed       uint64                 // if set, that split's figures in place of the mean
	Rename     map[string]method.Name // for a run, the name that its methods go by
}

func answer(text []byte, folder string) (table report.Table, err error) {
	r := request{Networks: []eval.Network{eval.Full}}
	if err := json.Unmarshal(text, &r); err != nil {
		return table, err
	}
	results, err := r.load(folder)
	if err != nil {
		return table, err
	}
	lay, ok := layouts[r.Show]
	if !ok {
		return table, fmt.Errorf("no table is called %q", r.Show)
	}
	for _, s := range report.Sections(results.Rows, report.Process) {
		if !slices.Contains(r.Benchmarks, s.Benchmark) {
			continue
		}
		part := lay(s)
		if len(r.Benchmarks) > 1 {
			part.Header = slices.Insert(part.Header, 0, "benchmark")
			for i, cells := range part.Rows {
				part.Rows[i] = slices.Insert(cells, 0, fmt.Sprintf("%s (%d)", s.Benchmark, s.Rows[0].Cases))
			}
		}
		table.Header, table.Rows = part.Header, append(table.Rows, part.Rows...)
	}
	if len(table.Rows) == 0 {
		return table, errors.New("the runs hold no such rows")
	}
	return table, nil
}

var layouts = map[string]func(report.Section) report.Table{
	"figures":     report.Section.Figures,
	"differences": report.Section.AgainstBaseline,
	"calibration": report.Section.Calibration,
}

// load joins the runs. A row that several hold, such as a baseline's, comes from the last.
func (r request) load(folder string) (joined eval.Results, err error) {
	for _, run := range r.Runs {
		content, err := os.ReadFile(filepath.Join(folder, run+".json"))
		if errors.Is(err, fs.ErrNotExist) {
			log.Printf("the run %s is missing; its rows are left out", run)
			continue
		} else if err != nil {
			return joined, err
		}
		var results eval.Results
		if err := json.Unmarshal(content, &results); err != nil {
			return joined, fmt.Errorf("%s: %w", run, err)
		}
		for _, row := range results.Rows {
			if name, ok := r.Rename[run]; ok && !row.IsBaseline() {
				row.Variant = eval.Variant{Method: name, Network: eval.Full}
			}
			if i := slices.IndexFunc(row.Seeds, func(s eval.SeedFigures) bool { return s.Seed == r.Seed }); i >= 0 {
				row.Figures = row.Seeds[i].Figures
			}
			if slices.Contains(r.Networks, row.Network) {
				joined.Rows = append(slices.DeleteFunc(joined.Rows, func(old eval.Row) bool { return old.Key == row.Key }), row)
			}
		}
	}
	return joined, nil
}

func markdown(t report.Table) string {
	var text strings.Builder
	fmt.Fprintf(&text, "| %s |\n|%s\n", strings.Join(t.Header, " | "), strings.Repeat("---|", len(t.Header)))
	for _, cells := range t.Rows {
		fmt.Fprintf(&text, "| %s |\n", strings.Join(cells, " | "))
	}
	return text.String()
}
