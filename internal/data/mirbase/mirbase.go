// Package mirbase carries the human entries of miRBase 22 (CC0). Later releases renamed a third of
// the mature miRNAs and publish neither earlier names nor families, so a download cannot replace it.
package mirbase

import (
	"bytes"
	"compress/gzip"
	_ "embed"
	"io"
	"strings"
	"sync"
)

//go:generate go run ./derive ../../../../shared/data release22.tsv.gz

//go:embed release22.tsv.gz
var packed []byte

// An Entry is a precursor or a mature miRNA.
type Entry struct {
	Accession string
	Name      string   // in release 22; empty if the entry was withdrawn before it
	Earlier   []string // its other names, the latest last
	Family    string   // of a precursor: its MIPF accession, if it has one
	Sequence  string   // of a mature miRNA, written with U
	Places    []Place  // of a mature miRNA: one for each precursor
}

// A Place is where a mature miRNA lies in a precursor.
type Place struct {
	Precursor string // the accession
	Arm       string // 5p or 3p; empty if miRBase gives no coordinates
}

// Release22 returns the entries by accession. The caller must not change them.
var Release22 = sync.OnceValue(func() map[string]Entry {
	r, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		panic(err)
	}
	text, err := io.ReadAll(r)
	if err != nil {
		panic(err)
	}
	entries := make(map[string]Entry, bytes.Count(text, []byte{'\n'}))
	for line := range strings.Lines(string(text)) {
		cells := strings.Split(strings.TrimSuffix(line, "\n"), "\t")
		e := Entry{Accession: cells[0], Name: cells[1], Earlier: strings.Fields(cells[2]), Family: cells[3], Sequence: cells[4]}
		for place := range strings.FieldsSeq(cells[5]) {
			precursor, arm, _ := strings.Cut(place, ":")
			e.Places = append(e.Places, Place{precursor, arm})
		}
		entries[e.Accession] = e
	}
	return entries
})
