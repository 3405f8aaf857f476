// Derive writes package mirbase's table from miRBase's own files:
//
//	go run ./internal/data/mirbase/derive DATA internal/data/mirbase/release22.tsv.gz
//
// docs/names.md lists the files that the directory DATA must hold.
package main

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"log"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"rnago/internal/data/table"
)

type entry struct {
	name, family, sequence string
	earlier                []string
	arms                   map[string]string // by precursor
}

type entries map[string]*entry

func (all entries) at(accession string) *entry {
	if all[accession] == nil {
		all[accession] = &entry{arms: map[string]string{}}
	}
	return all[accession]
}

// named records human names of an accession, the latest last.
func (all entries) named(accession string, names ...string) {
	for _, name := range names {
		if strings.HasPrefix(name, "hsa-") {
			e := all.at(accession)
			e.earlier = append(slices.DeleteFunc(e.earlier, func(held string) bool { return held == name }), name)
		}
	}
}

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: derive DATA OUTPUT")
	}
	all := entries{}
	for _, file := range []struct {
		path string
		read func(lines []string)
	}{
		{"human/aliases.txt.gz", all.readAliases},
		{"human-2026/names_by_release.tsv.gz", all.readReleases},
		{"human/hsa.gff3", all.readArms},
		{"human/miFam.dat.gz", all.readFamilies},
		{"human-2026/mature.fa.gz", all.readSequences},
	} {
		lines, err := readLines(filepath.Join(os.Args[1], file.path))
		if err != nil {
			log.Fatal(err)
		}
		file.read(lines)
	}
	if err := all.write(os.Args[2]); err != nil {
		log.Fatal(err)
	}
}

func readLines(path string) ([]string, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	text, err := table.Text(bytes.NewReader(data), table.Options{})
	if err != nil {
		return nil, err
	}
	defer text.Close()
	data, err = io.ReadAll(text)
	return strings.FieldsFunc(string(data), func(r rune) bool { return r == '\n' || r == '\r' }), err
}

func (all entries) readAliases(lines []string) {
	for _, line := range lines {
		accession, names, _ := strings.Cut(line, "\t")
		all.named(accession, strings.Split(names, ";")...)
	}
}

// readReleases reads rows of a release, then the accession and name of a precursor and of each of its arms.
func (all entries) readReleases(lines []string) {
	for _, line := range lines {
		cells := strings.Split(line, "\t")
		for pair := range slices.Chunk(cells[1:], 2) {
			accession, name := pair[0], pair[1]
			if all.named(accession, name); cells[0] == "v22" && strings.HasPrefix(name, "hsa-") {
				if all[accession].name = name; accession != cells[1] {
					all[accession].arms[cells[1]] = ""
				}
			}
		}
	}
}

var gffRow = regexp.MustCompile(`\t(\d+)\t(\d+)\t\.\t([+-])\t.*Alias=(\w+);Name=[^;]*?(?:-([35]p))?(?:;Derives_from=(MI\d+).*)?$`)

// readArms takes an arm from the name or else from the half of the hairpin that the mature miRNA lies in.
func (all entries) readArms(lines []string) {
	var hairpinMiddle int
	for _, line := range lines {
		m := gffRow.FindStringSubmatch(line)
		if m == nil {
			continue
		}
		start, _ := strconv.Atoi(m[1])
		end, _ := strconv.Atoi(m[2])
		switch middle, strand, accession, arm, precursor := start+end, m[3], m[4], m[5], m[6]; {
		case precursor == "":
			hairpinMiddle = middle
		case arm != "":
			all.at(accession).arms[precursor] = arm
		case (middle < hairpinMiddle) == (strand == "+"):
			all.at(accession).arms[precursor] = "5p"
		default:
			all.at(accession).arms[precursor] = "3p"
		}
	}
}

func (all entries) readFamilies(lines []string) {
	var family string
	for _, line := range lines {
		if cells := strings.Fields(line); cells[0] == "AC" {
			family = cells[1]
		} else if cells[0] == "MI" && all[cells[1]] != nil {
			all[cells[1]].family = family
		}
	}
}

func (all entries) readSequences(lines []string) {
	for i, line := range lines {
		if strings.HasPrefix(line, ">hsa-") {
			all.at(strings.Fields(line)[1]).sequence = strings.ReplaceAll(lines[i+1], "T", "U")
		}
	}
}

func (all entries) write(path string) error {
	var packed bytes.Buffer
	w, err := gzip.NewWriterLevel(&packed, gzip.BestCompression)
	if err != nil {
		return err
	}
	for _, accession := range slices.Sorted(maps.Keys(all)) {
		e := all[accession]
		var places []string
		for _, precursor := range slices.Sorted(maps.Keys(e.arms)) {
			places = append(places, precursor+":"+e.arms[precursor])
		}
		earlier := slices.DeleteFunc(e.earlier, func(name string) bool { return name == e.name })
		fmt.Fprintf(w, "%s\t%s\t%s\t%s\t%s\t%s\n", accession, e.name, strings.Join(earlier, " "), e.family, e.sequence, strings.Join(places, " "))
	}
	return errors.Join(w.Close(), os.WriteFile(path, packed.Bytes(), 0o600))
}
