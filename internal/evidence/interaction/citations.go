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

// pubMedID takes 17179747 from "PMID:17179747" and "17179747.0" too.
var pubMedID = regexp.MustCompile(`[1-9]\d+`)

// add records the ids in a cell.
func (c citations) add(p Pair, cell string) {
	key := [2]naming.Node{p.A, p.B}
	for _, id := range pubMedID.FindAllString(cell, math.MaxUint8) {
		if len(c[key]) < math.MaxUint8 && !slices.Contains(c[key], id) {
			c[key] = append(c[key], strings.Clone(id))
		}
	}
}

// count sets each pair's Papers.
func (c citations) count(pairs Pairs) {
	for i, p := range pairs {
		pairs[i].Papers = uint8(len(c[[2]naming.Node{p.A, p.B}]))
	}
}
