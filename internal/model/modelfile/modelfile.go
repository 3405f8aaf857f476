// Package modelfile opens stored models of any format, with the decoders of all methods.
package modelfile

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"os"

	"rnago/internal/method/mirna"
	"rnago/internal/method/scoring"
	"rnago/internal/model"
)

// Decoders lists every type of scorer, and every part that is decoded on its own.
var Decoders = model.Decoders{
	Scorers: map[model.ScorerType]func(*model.Reader) model.Scorer{scoring.Type: scoring.ReadScorer, mirna.Type: mirna.ReadScorer},
	Parts:   []model.Loader{mirna.ParametersPart, mirna.TargetsPart},
}

// MaxBytes limits a model's file.
const MaxBytes = 4 << 30

const headerBytes = len(model.Magic) + 4

func format(file []byte) (uint32, error) {
	if len(file) < headerBytes || !bytes.HasPrefix(file, []byte(model.Magic)) {
		return 0, fmt.Errorf("%w: not an rnago model", model.ErrCorrupt)
	}
	number := binary.LittleEndian.Uint32(file[len(model.Magic):])
	if number > model.Format {
		return 0, fmt.Errorf("%w: format %d, but this rnago reads up to %d", model.ErrNewerFormat, number, model.Format)
	}
	return number, nil
}

// Open returns a model that refers to file and decodes its large parts on first use.
// Its error wraps [model.ErrCorrupt] or [model.ErrNewerFormat].
func Open(file []byte) (*model.Model, error) {
	number, err := format(file)
	if err != nil {
		return nil, err
	}
	unpack := model.Unpack
	if number == 1 {
		unpack = migrateFormat1
	}
	sections, err := unpack(file)
	if err != nil {
		return nil, err
	}
	return model.Open(sections, Decoders)
}

// Decode is [Open] followed by [model.Model.Verify].
func Decode(file []byte) (*model.Model, error) {
	m, err := Open(file)
	if err != nil {
		return nil, err
	}
	return m, m.Verify()
}

// Read returns the bytes of a model's file. It refuses any other file after its first few bytes.
func Read(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	var file bytes.Buffer
	if _, err := file.ReadFrom(io.LimitReader(f, int64(headerBytes))); err != nil {
		return nil, err
	}
	if _, err := format(file.Bytes()); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	tooLarge := fmt.Errorf("%s: a model may take at most %d GiB", path, MaxBytes>>30)
	if stat, err := f.Stat(); err == nil {
		if stat.Size() > MaxBytes {
			return nil, tooLarge
		}
		file.Grow(int(stat.Size()) + bytes.MinRead)
	}
	if _, err = file.ReadFrom(io.LimitReader(f, MaxBytes)); file.Len() > MaxBytes {
		return nil, tooLarge
	}
	return file.Bytes(), err
}
