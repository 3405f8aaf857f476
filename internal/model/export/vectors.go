// Package export moves embeddings and SVMs between rnago and other programs.
package export

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"rnago/embedding"
	"rnago/internal/data/naming"
	"rnago/internal/data/provenance"
	"rnago/internal/data/table"
	"rnago/internal/method/scoring"
	"rnago/internal/numeric/kernel"
)

// ImportVectors reads a word2vec text file into a matrix with a row per node.
// The report counts the names that stand for no single node.
func ImportVectors(path string, names *naming.Catalog) (kernel.Matrix, provenance.Report, error) {
	report := provenance.Report{File: filepath.Base(path), Format: "word2vec", Dropped: map[provenance.Reason]int{}}
	file, err := os.Open(path)
	if err != nil {
		return kernel.Matrix{}, report, err
	}
	defer file.Close()
	hash := sha256.New()
	vectors, err := readVectors(io.TeeReader(file, hash), names, &report)
	if err != nil {
		return vectors, report, fmt.Errorf("%s: %w", path, err)
	}
	report.SHA256 = hex.EncodeToString(hash.Sum(nil))
	return vectors, report, nil
}

func readVectors(r io.Reader, names *naming.Catalog, report *provenance.Report) (kernel.Matrix, error) {
	text, err := table.Text(r, table.Options{})
	if err != nil {
		return kernel.Matrix{}, err
	}
	defer text.Close()
	words, rows, err := embedding.ReadWord2Vec(text)
	if err != nil {
		return kernel.Matrix{}, err
	}
	vectors, given := kernel.NewMatrix(names.Len(), rows.Cols), map[naming.Node]string{}
	for i, word := range words {
		match, err := names.ResolveRecord(word)
		if err != nil || match.OfArms() {
			report.Dropped["names no protein, lncRNA or mature miRNA"]++
			continue
		}
		node := match.Nodes[0]
		if other, taken := given[node]; taken {
			return vectors, fmt.Errorf("%q and %q both name %s; keep one of their vectors", other, word, names.Name(node))
		}
		given[node] = word
		copy(vectors.Row(int(node)), rows.Row(i))
	}
	if report.Read, report.Used = len(words), len(given); report.Used < (report.Read+9)/10 {
		return vectors, fmt.Errorf("only %d of its %d names are known; the first is %.40q", report.Used, report.Read, words[0])
	}
	return vectors, nil
}

// WriteWord2Vec writes the nodes' vectors in word2vec's text format.
func WriteWord2Vec(w io.Writer, space *scoring.FeatureSpace, names *naming.Catalog, nodes []naming.Node) error {
	words := make([]string, len(nodes))
	for i, node := range nodes {
		words[i] = names.Name(node)
	}
	return embedding.WriteWord2Vec(w, words, space.Vectors(nodes...))
}

// Select returns the nodes that the ids name, in their order, or without ids all that have a vector.
func Select(space *scoring.FeatureSpace, names *naming.Catalog, ids []string) ([]naming.Node, error) {
	if len(ids) == 0 {
		return space.Placed(), nil
	}
	var nodes []naming.Node
	for _, id := range ids {
		match, err := names.ResolvePartner(id)
		if err != nil {
			return nil, err
		}
		for _, node := range match.Nodes {
			if !space.Places(node) {
				return nil, fmt.Errorf("%s has no vector in this embedding", names.Name(node))
			}
			nodes = append(nodes, node)
		}
	}
	return nodes, nil
}
