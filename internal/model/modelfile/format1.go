package modelfile

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"rnago/internal/data/naming"
	"rnago/internal/model"
	"rnago/internal/numeric/wire"
)

// What format 1 left to the program that read it. These never change.
const format1Hyperparameters = `{"weak_sample":48,"weak_weight":0.2,"strong_center":2,"target_center":5,"prior_cases":3,
"predicted_smoothing":0.02,"silenced_smoothing":0.1,"rarity_smoothing":0.001,"own_weight":0.1,"ridge":3,"variance_floor":0.005,"overlap_prior":0.2}`

var (
	format1Features   = []string{"intercept", "term_rate", "strong_count", "target_count", "target_degree", "predicted", "silenced", "by_function", "by_overlap"}
	format1RateBounds = []float32{1e-7, 0.98}
	format1Levels     = []float32{-7, 16}
)

// migrateFormat1 returns the sections of a format 1 file as format 2 has them.
// Most keep their bytes, and some get the columns that format 2 puts in front.
func migrateFormat1(file []byte) (model.Sections, error) {
	old, err := unpackFormat1(file)
	if err != nil {
		return nil, err
	}
	sections := model.Sections{}
	move := func(from, to model.SectionName, front []byte) {
		if old[from] != nil {
			sections[to] = func() ([]byte, error) {
				data, err := old[from]()
				if front != nil {
					data = slices.Concat(front, data)
				}
				return data, err
			}
		}
	}
	for _, name := range []model.SectionName{"info", "ontology", "terms", "annotations", "targets"} {
		move(name, name, nil)
	}
	move("names", "names", []byte{naming.FlatLayout})
	if old["statistics"] != nil {
		sections["statistics"] = func() ([]byte, error) { // a fifth count of edges, all zero, follows the four
			data, err := old["statistics"]()
			r, counts := wire.NewReader(data), []byte(nil)
			var column []int
			for range 4 {
				column = wire.Ints(r, 0, math.MaxInt32)
				counts = wire.AppendInts(counts, column)
			}
			return slices.Concat(counts, wire.AppendInts(nil, make([]int, len(column))), data[min(len(counts), len(data)):]), err
		}
	}
	for number, space := range map[model.SectionName]model.SectionName{"0": "protein", "1": "lncrna"} {
		move("bank-"+number, "svms/"+space, nil)
		move("view-"+number, "space/"+space, model.AppendFloats(nil, format1RateBounds))
	}
	move("mirna-layer", "mirna-regression", wire.AppendStrings(wire.AppendBytes(nil, []byte(format1Hyperparameters)), format1Features))
	move("mirna-scores", "scorer/miRNA", model.AppendFloats(wire.AppendBytes(nil, []byte("targets")), format1Levels))

	// The papers' methods have a calibration for each kind, over one space. The default method has two, each over its own.
	kinds, spaces, flags := []model.SectionName{"protein", "lncRNA", "miRNA"}, []string{"protein", "protein", "protein"}, []uint8{1, 0}
	if old["mirna-layer"] != nil {
		kinds, spaces, flags = kinds[:2], []string{"protein", "lncrna"}, []uint8{0, 1}
	}
	for i, kind := range kinds {
		sections["scorer/"+kind] = func() ([]byte, error) {
			data, err := old["heads"]()
			r, scorer := wire.NewReader(data), wire.AppendInts(wire.AppendBytes(wire.AppendBytes(nil, []byte("svm")), []byte(spaces[i])), flags)
			for k := range kinds {
				if offsets, scales := r.Bytes(), r.Bytes(); k == i {
					scorer = wire.AppendBytes(wire.AppendBytes(scorer, offsets), scales)
				}
			}
			return scorer, cmp.Or(err, r.Close())
		}
	}
	return sections, nil
}

// unpackFormat1 reads sections that each follow their own header, under one SHA-256 at the end of the file.
func unpackFormat1(file []byte) (model.Sections, error) {
	damaged := fmt.Errorf("%w: the file is damaged or cut short", model.ErrCorrupt)
	end := len(file) - sha256.Size
	if end < headerBytes || sha256.Sum256(file[:end]) != [sha256.Size]byte(file[end:]) {
		return nil, damaged
	}
	sections := model.Sections{}
	for rest := file[headerBytes:end]; len(rest) > 0; {
		var h struct {
			Name           [16]byte
			Length, Stored uint64
		}
		n, err := binary.Decode(rest, binary.LittleEndian, &h)
		if err != nil || h.Stored > uint64(len(rest)-n) || len(sections) == 32 {
			return nil, damaged
		}
		stored := rest[n:][:h.Stored]
		rest = rest[n:][h.Stored:]
		sections[model.SectionName(bytes.TrimRight(h.Name[:], "\x00"))] = func() ([]byte, error) { return model.Decompress(stored, h.Length) }
	}
	if sections["heads"] == nil {
		return nil, damaged
	}
	return sections, nil
}
