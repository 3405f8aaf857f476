// Package genome says where genes lie, and which lie near a locus.
package genome

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// A Strand is the direction of transcription.
type Strand int8

// The strands.
const (
	Reverse  Strand = -1
	NoStrand Strand = 0
	Forward  Strand = 1
)

// ParseStrand reads + and -, or Ensembl's 1 and -1. Anything else is [NoStrand].
func ParseStrand(text string) Strand {
	switch strings.TrimSuffix(text, ".0") {
	case "+", "1", "+1":
		return Forward
	case "-", "-1", "−", "−1":
		return Reverse
	}
	return NoStrand
}

// MaxPosition is past the end of any human chromosome.
const MaxPosition = 300_000_000

// A Locus is a stretch of a chromosome. Positions count from 1 and include both ends.
type Locus struct {
	Chromosome string // as Ensembl names it: 2, X, MT
	Start, End int
	Strand     Strand
}

// NewLocus checks the positions and gives the chromosome its Ensembl name.
func NewLocus(chromosome string, start, end int, strand Strand) (Locus, error) {
	name := strings.TrimPrefix(strings.ToUpper(chromosome), "CHR")
	if name == "M" {
		name = "MT"
	}
	if name == "" || start < 1 || end < start || end > MaxPosition {
		return Locus{}, fmt.Errorf("%.40s:%d-%d is no stretch of a chromosome", chromosome, start, end)
	}
	return Locus{strings.Clone(name), start, end, strand}, nil
}

var locusPattern = regexp.MustCompile(`^([\w.]+):(\d{1,9})(?:-|–|\.\.)(\d{1,9})(?::?\(?([+.-])\)?)?$`)

// ParseLocus reads a locus as genome browsers write it, such as chr2:176,120,500-176,122,000, with an optional strand.
func ParseLocus(text string) (Locus, error) {
	parts := locusPattern.FindStringSubmatch(strings.NewReplacer(",", "", " ", "").Replace(text))
	if parts == nil {
		return Locus{}, fmt.Errorf("%.60q is not a locus such as chr2:176120500-176122000", text)
	}
	start, _ := strconv.Atoi(parts[2])
	end, _ := strconv.Atoi(parts[3])
	return NewLocus(parts[1], start, end, ParseStrand(parts[4]))
}

// String returns the locus without its strand.
func (l Locus) String() string { return fmt.Sprintf("chr%s:%d-%d", l.Chromosome, l.Start, l.End) }

// Distance returns how many bases lie from the end of one locus to the start of the other, or 0 if they overlap.
// Both must be on one chromosome.
func (l Locus) Distance(other Locus) int { return max(0, l.Start-other.End, other.Start-l.End) }

// Hosts reports whether the other locus lies inside this one, on the same strand.
func (l Locus) Hosts(other Locus) bool {
	return l.Chromosome == other.Chromosome && l.Strand == other.Strand && l.Start <= other.Start && other.End <= l.End
}

// Promoter returns the base at which transcription starts, or the whole locus if its strand is unknown.
func (l Locus) Promoter() Locus {
	switch l.Strand {
	case Forward:
		l.End = l.Start
	case Reverse:
		l.Start = l.End
	}
	return l
}
