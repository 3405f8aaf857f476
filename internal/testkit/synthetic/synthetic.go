// Package synthetic writes a made-up training set of any size, for tests and for measuring scale.
//
// Nodes belong to modules. Most edges join nodes of one module, a module's RNAs are expressed
// alike, and its nodes share terms, so a sound method beats chance.
//
// Counting from 1, the proteins are PROT1, PROT2, ... and the lncRNAs LNC1, LNC2, ..., with the
// aliases P1ALIAS and L1ALIAS; every tenth lncRNA has only its Ensembl id. The miRNAs are
// hsa-miR-1-5p, hsa-miR-1-3p, hsa-miR-2-5p, ..., from the precursors hsa-mir-1, ... of the genes
// MIR1, ...; hsa-miR-1 is an earlier name of hsa-miR-1-5p, and hsa-miR-99999 is withdrawn.
// The first RNAs of each kind are annotated, and the last [Isolated] have no edges.
package synthetic

import (
	"bufio"
	"errors"
	"fmt"
	"hash/crc64"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
)

// Isolated is how many lncRNAs, and how many miRNAs, have no edges.
const Isolated = 2

// Options give the size of a training set. Edges are drawn with replacement, so a few repeat.
type Options struct {
	Seed                              uint64
	Proteins, LncRNAs, MiRNAs         int
	AnnotatedLncRNAs, AnnotatedMiRNAs int
	Terms, Modules, Samples           int
	ProteinEdges                      int // rows of protein-protein links
	Targets                           int // miRNA-protein
	LncRNAProteinEdges                int
	LncRNAMiRNAEdges                  int
}

// Presets.
var (
	// Small trains in under a second.
	Small = Options{
		Seed: 1, Proteins: 400, LncRNAs: 150, MiRNAs: 120, AnnotatedLncRNAs: 16, AnnotatedMiRNAs: 80, Terms: 80, Modules: 8, Samples: 16,
		ProteinEdges: 4000, Targets: 2400, LncRNAProteinEdges: 900, LncRNAMiRNAEdges: 300,
	}
	// Human has about the size of a public human set with STRING's high-confidence links.
	Human = Options{
		Seed: 1, Proteins: 18_600, LncRNAs: 14_000, MiRNAs: 2600, AnnotatedLncRNAs: 50, AnnotatedMiRNAs: 280, Terms: 8000, Modules: 200, Samples: 32,
		ProteinEdges: 250_000, Targets: 380_000, LncRNAProteinEdges: 190_000, LncRNAMiRNAEdges: 55_000,
	}
	// Large has the 18 million protein edges and 90,000 lncRNA profiles that DNGRGO was trained on.
	Large = Options{
		Seed: 1, Proteins: 18_600, LncRNAs: 90_000, MiRNAs: 2600, AnnotatedLncRNAs: 70, AnnotatedMiRNAs: 340, Terms: 8000, Modules: 200, Samples: 32,
		ProteinEdges: 18_000_000, Targets: 380_000, LncRNAProteinEdges: 190_000, LncRNAMiRNAEdges: 55_000,
	}
)

// TimesEdges returns the options with so many times the interactions of each kind.
func (o Options) TimesEdges(factor int) Options {
	o.ProteinEdges *= factor
	o.Targets *= factor
	o.LncRNAProteinEdges *= factor
	o.LncRNAMiRNAEdges *= factor
	return o
}

const manifest = `ontology: go.obo
names:
  - {file: hgnc.tsv, format: hgnc}
  - {file: ensembl.tsv, format: ensembl}
  - {file: hsa.gff3, format: mirbase-gff}
  - {file: aliases.txt, format: mirbase-aliases}
  - {file: miFam.dat, format: mirbase-families}
annotations:
  - {file: proteins.gaf, format: gaf}
  - {file: rnas.gaf, format: gaf}
expression:
  - {file: mirnas.csv, format: mirmine}
  - {file: genes.tsv, format: matrix}
interactions:
  - {file: string.txt, format: string}
  - {file: mirtarbase.tsv, format: mirtarbase}
  - {file: partners.tsv, format: table, from: lncRNA, to: partner}
`

// Write writes a training set into dir and returns the path of its sources.yaml.
// The same options give the same files.
func Write(dir string, o Options) (sourcesYAML string, err error) {
	if o.Modules < 1 || o.Samples < 3 || o.Terms < firstModuleTerm+2*o.Modules || min(o.Proteins, o.LncRNAs-Isolated, o.MiRNAs/2-Isolated) < o.Modules {
		return "", errors.New("synthetic: each module needs a protein, a lncRNA, a precursor and two terms, and there must be three samples")
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return "", err
	}
	for name, write := range map[string]func(generator){
		"sources.yaml": func(g generator) { g.printf("%s", manifest) }, "go.obo": generator.ontology,
		"hgnc.tsv": generator.hgnc, "ensembl.tsv": generator.ensembl,
		"hsa.gff3": generator.miRBase, "aliases.txt": generator.aliases, "miFam.dat": generator.families,
		"proteins.gaf": generator.proteinAnnotations, "rnas.gaf": generator.rnaAnnotations,
		"mirnas.csv": generator.miRNAExpression, "genes.tsv": generator.geneExpression,
		"string.txt": generator.proteinLinks, "mirtarbase.tsv": generator.targets, "partners.tsv": generator.lncRNAPartners,
	} {
		if err := o.writeFile(dir, name, write); err != nil {
			return "", err
		}
	}
	return filepath.Join(dir, "sources.yaml"), nil
}

func (o Options) writeFile(dir, name string, write func(generator)) error {
	file, err := os.Create(filepath.Join(dir, name))
	if err != nil {
		return err
	}
	buffer := bufio.NewWriter(file)
	stream := crc64.Checksum([]byte(name), crc64.MakeTable(crc64.ISO))
	write(generator{o, buffer, rand.New(rand.NewPCG(o.Seed, stream))})
	return errors.Join(buffer.Flush(), file.Close())
}

// A generator writes one file, with random numbers of its own.
type generator struct {
	Options
	out    io.Writer // keeps its first error for Flush
	random *rand.Rand
}

func (g generator) printf(format string, args ...any) { fmt.Fprintf(g.out, format, args...) }

// module returns the module of the protein, lncRNA or precursor with that index.
func (g generator) module(i int) int { return i % g.Modules }

// member draws one of count indexes: mostly one of the module, and the lower the likelier, so that there are hubs.
func (g generator) member(module, count int) int {
	if g.random.Float64() < 0.25 {
		return g.random.IntN(count)
	}
	members := (count - module + g.Modules - 1) / g.Modules
	u := g.random.Float64()
	return module + g.Modules*int(u*(1+u)/2*float64(members))
}
