package table

import "strings"

// startsAsFASTA reports whether a FASTA header comes first, or after a short title.
func (r *Reader) startsAsFASTA() bool {
	const titleLines = 5
	for i := range titleLines {
		if line, _ := r.lines.peek(i); strings.HasPrefix(trim(line), ">") {
			return true
		}
	}
	return false
}

// records yields each record of a FASTA file as the id NAME|SEQUENCE, or as its name if it has no sequence.
func (r *Reader) records(yield func(ID, error) bool) {
	const longestName, longestID = 100, 1000 // a longer sequence is no miRNA, whatever its end
	r.separator = oneColumn
	var id ID
	flush := func() bool { return id.Line == 0 || yield(ID{strings.Trim(id.Text, "|"), id.Row}, nil) }
	for row, err := range r.Rows() {
		if err != nil {
			yield(ID{}, err)
			return
		}
		if header, ok := strings.CutPrefix(row.Cell(0), ">"); ok {
			if !flush() {
				return
			}
			name := append(strings.Fields(header), "")[0]
			id = ID{name[:min(len(name), longestName)] + "|", Row{Line: row.Line}}
		} else if len(id.Text) < longestID && !strings.HasPrefix(row.Cell(0), ";") {
			id.Text += strings.Join(strings.Fields(row.Cell(0)), "")
		}
	}
	flush()
}
