package expression

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"rnago/internal/data/source"
	"rnago/internal/data/table"
)

// NoSuchSample is why a row of a sample sheet is dropped.
const NoSuchSample source.Reason = "names no sample of the matrix"

// tissueKeys are the keys of a matrix's entry that say which samples are which.
type tissueKeys struct {
	// Samples is a sample sheet: a table that names the samples in any column, and whose column Group labels them.
	Samples string `yaml:"samples"`
	Group   string `yaml:"group"`
	// Tissues gives each tissue its samples' headings or labels, in any case and punctuation. If it is there, other samples are of no tissue.
	Tissues map[string][]string `yaml:"tissues"`
}

func checkTissueKeys(e source.Entry) error {
	var keys tissueKeys
	if err := e.Decode(&keys); err != nil {
		return e.Errorf("tissues must give each tissue a list of samples, as in {liver: [Liver, Hepatocyte]}, and the other keys take text")
	}
	if (keys.Samples == "") != (keys.Group == "") {
		return e.Errorf("samples names a sample sheet and group its column of labels; give both")
	}
	return nil
}

// miRmine's headings end in the tissue, as in "DRX003170 (Lung)".
var bracketedLabel = regexp.MustCompile(`^(?:[DES]R[RX]\d+ *)?\((.+)\)$`)

// tissuesOf returns each sample's tissue in lower case, or "", and notes what was matched.
func tissuesOf(f *source.File, samples []string) ([]string, error) {
	var keys tissueKeys
	if err := f.Decode(&keys); err != nil {
		return nil, err
	}
	sheet := make(map[string]string, len(samples)) // labels by heading in lower case
	for _, sample := range samples {
		sheet[strings.ToLower(sample)] = ""
	}
	err := f.ReadSide("samples", source.Format{Name: "samples", Read: func(side *source.File) error {
		at, err := side.Columns(table.Column{keys.Group})
		if err != nil {
			return err
		}
		return side.Each(func(row table.Row) (source.Reason, error) {
			for column, cell := range row.Cells {
				if _, isSample := sheet[strings.ToLower(cell)]; isSample && column != at[0] {
					side.Record(cell, row.Cell(at[0]))
					sheet[strings.ToLower(strings.Clone(cell))] = strings.Clone(row.Cell(at[0]))
					return source.Used, nil
				}
			}
			return NoSuchSample, nil
		})
	}})
	if err != nil {
		return nil, err
	}
	labels := make([]string, len(samples))
	for i, sample := range samples {
		labels[i] = strings.ToLower(cmp.Or(sheet[strings.ToLower(sample)], bracketedLabel.ReplaceAllString(sample, "$1")))
	}
	if keys.Tissues == nil {
		return labels, nil
	}
	called := map[string][]int{}
	for i, sample := range samples {
		for _, name := range slices.Compact([]string{table.PlainName(labels[i]), table.PlainName(sample)}) {
			called[name] = append(called[name], i)
		}
	}
	tissues := make([]string, len(samples))
	var matched []string
	for _, tissue := range slices.Sorted(maps.Keys(keys.Tissues)) {
		count := 0
		for _, label := range keys.Tissues[tissue] {
			own := called[table.PlainName(label)]
			for _, i := range own {
				tissues[i] = strings.ToLower(tissue)
			}
			if count += len(own); own == nil {
				return nil, fmt.Errorf("%s: no sample is called %.60q, which the sources list under the tissue %.60q", f.Path, label, tissue)
			}
		}
		matched = append(matched, fmt.Sprintf("%s %d", tissue, count))
	}
	f.Note("samples matched to tissues: %s", strings.Join(matched, ", "))
	return tissues, nil
}
