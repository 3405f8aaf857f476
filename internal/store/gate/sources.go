package gate

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"rnago/internal/data/provenance"
)

// CompareSources compares the sources of the current model with those of a new one. It needs no training.
//
// A source is at fault if it has lost rows, has few of its former records, or is gone. When other sources
// were added they may replace one that is gone, so the model's totals decide instead.
func (p Policy) CompareSources(before, after []provenance.Report) Table {
	pairs, gone, added := matchSources(before, after)
	var table, unchanged Table
	for _, pair := range pairs {
		// If an unchanged file is at fault, the cause is another, such as a name table. So it comes last.
		if pair.old.SHA256 == pair.now.SHA256 {
			unchanged = append(unchanged, p.compareSource(pair)...)
		} else {
			table = append(table, p.compareSource(pair)...)
		}
	}
	for _, old := range gone {
		row := Row{Measure: label(old, "rows used"), Before: strconv.Itoa(old.Used), After: "-"}
		if len(added) == 0 && reaches(1, p.Loss) {
			row.Fault = old.File + " is no longer among the sources"
		}
		table = append(table, row)
	}
	return append(table, unchanged...)
}

type sourcePair struct {
	old, now provenance.Report
	// replaced is set if the new file may be another data set rather than another version.
	replaced bool
}

func (p Policy) compareSource(pair sourcePair) Table {
	old, now := pair.old, pair.now
	subject, unchanged := now.File, old.SHA256 == now.SHA256
	if unchanged {
		subject += ", though unchanged,"
	}
	limit := p.Loss
	if now.Format == "obo" {
		limit *= 2 // GO itself shrinks, by a tenth from 2022 to 2026
	}
	used := countRow(subject, "usable rows", old.Used, now.Used, limit)
	used.Measure, used.minor = label(now, "rows used"), unchanged
	// A file may be cut where few of its rows are used. One that was only filtered keeps them all.
	if read := countRow(subject, "rows", old.Read, now.Read, 3*limit); used.Fault == "" && read.Fault != "" && now.Used < old.Used {
		read.Measure = label(now, "rows read")
		return Table{used, read}
	}
	kept, known := old.Records.KeptIn(now.Records)
	if !known || pair.replaced || used.Fault != "" {
		return Table{used}
	}
	records := Row{Measure: label(now, "records kept"), Before: percent(1), After: percent(kept), minor: unchanged}
	if reaches(1-kept, p.Change) {
		records.Fault = fmt.Sprintf("%s has only %s of its former records", subject, percent(kept))
	}
	return Table{used, records}
}

func label(r provenance.Report, measure string) string { return filepath.Base(r.File) + ", " + measure }

// matchSources pairs each source with its new version: the same bytes, path, or name without folder and extensions.
// If one source of each list is left, and they have one format, the file was renamed or replaced.
func matchSources(before, after []provenance.Report) (pairs []sourcePair, gone, added []provenance.Report) {
	gone, added = slices.Clone(before), slices.Clone(after)
	for _, key := range []func(provenance.Report) string{
		func(r provenance.Report) string { return r.File + "\x00" + r.SHA256 },
		func(r provenance.Report) string { return r.File },
		func(r provenance.Report) string { return r.SHA256 },
		func(r provenance.Report) string { return stem(r.File) },
	} {
		gone = slices.DeleteFunc(gone, func(old provenance.Report) bool {
			i := slices.IndexFunc(added, func(now provenance.Report) bool { return now.Format == old.Format && key(now) == key(old) })
			if i >= 0 {
				pairs, added = append(pairs, sourcePair{old: old, now: added[i]}), slices.Delete(added, i, i+1)
			}
			return i >= 0
		})
	}
	if len(gone) == 1 && len(added) == 1 && gone[0].Format == added[0].Format {
		return append(pairs, sourcePair{gone[0], added[0], gone[0].Read != added[0].Read}), nil, nil
	}
	return pairs, gone, added
}

// stem returns a file's name without its folder or an ending such as .tsv.gz.
func stem(path string) string {
	name := filepath.Base(path)
	for _, packed := range []string{".gz", ".bz2", ".zst", ".zip"} {
		name = strings.TrimSuffix(name, packed)
	}
	return strings.TrimSuffix(name, filepath.Ext(name))
}

// changedSources names the files of after whose bytes no source of before had.
func changedSources(before, after []provenance.Report) (files []string) {
	for _, now := range after {
		if !slices.ContainsFunc(before, func(old provenance.Report) bool { return old.SHA256 == now.SHA256 }) {
			files = append(files, now.File)
		}
	}
	return files
}
