package interaction

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"rnago/internal/data/naming"
)

// citations holds the distinct PubMed ids of each pair, so that a repeated row counts once.
type citations map[[2]naming.Node][]string

var notDigits = regexp.MustCompile(`\.0+$|\D`)

// add records the id in a cell, which a spreadsheet may have made 17,179,747 or 17179747.0.
func (c citations) add(p Pair, cell string) {
	key, id := [2]naming.Node{p.A, p.B}, notDigits.ReplaceAllString(cell, "")
	if id != "" && len(c[key]) < math.MaxUint8 && !slices.Contains(c[key], id) {
		c[key] = append(c[key], strings.Clone(id))
	}
}

// count sets each pair's Papers.
func (c citations) count(pairs Pairs) {
	for i, p := range pairs {
		pairs[i].Papers = uint8(len(c[[2]naming.Node{p.A, p.B}]))
	}
}
