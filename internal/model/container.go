package model

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"maps"
	"slices"

	"github.com/klauspost/compress/zstd"

	"rnago/internal/numeric/parallel"
)

// A model file starts with Magic and its format number.
const (
	Magic  = "RNAGOMDL"
	Format = 2
)

// Errors of reading a model.
var (
	ErrCorrupt     = errors.New("corrupt model")
	ErrNewerFormat = errors.New("model of a newer format")
)

// A SectionName has at most 32 bytes.
type SectionName string

// A Section returns the checked, uncompressed bytes of one part of a model. The caller must not change them.
type Section func() ([]byte, error)

// Sections are the stored form of a model.
type Sections map[SectionName]Section

// Add sets a section to data.
func (s Sections) Add(name SectionName, data []byte) {
	s[name] = func() ([]byte, error) { return data, nil }
}

// An entry describes a section in a file's directory. The section is compressed unless the lengths are equal.
type entry struct {
	Name           [32]byte
	Length, Stored uint64
	Checksum       uint32
}

func checksum(data []byte) uint32 { return crc32.Checksum(data, crc32.MakeTable(crc32.Castagnoli)) }

// plausible bounds what a reader must allocate for a section by what the file really holds.
func plausible(length uint64, stored []byte) bool { return length <= 1<<20+32*uint64(len(stored)) }

// Pack returns the file that holds the sections.
func (s Sections) Pack() ([]byte, error) {
	encoder, err := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedBetterCompression),
		zstd.WithEncoderCRC(false), zstd.WithAllLitEntropyCompression(true))
	if err != nil {
		return nil, err
	}
	names := slices.Sorted(maps.Keys(s))
	entries, bodies := make([]entry, len(s)), make([][]byte, len(s))
	err = parallel.Try(context.Background(), len(s), func(i int) error {
		data, err := s[names[i]]()
		if bodies[i] = encoder.EncodeAll(data, nil); len(bodies[i]) >= len(data) || !plausible(uint64(len(data)), bodies[i]) {
			bodies[i] = data
		}
		entries[i] = entry{Length: uint64(len(data)), Stored: uint64(len(bodies[i])), Checksum: checksum(bodies[i])}
		copy(entries[i].Name[:], names[i])
		return err
	})
	if err != nil {
		return nil, err
	}
	head := append(binary.LittleEndian.AppendUint32([]byte(Magic), Format), uint8(len(s)))
	head, err = binary.Append(head, binary.LittleEndian, entries)
	return slices.Concat(slices.Insert(bodies, 0, binary.LittleEndian.AppendUint32(head, checksum(head)))...), err
}

// Unpack reads the directory of a file in the current format. The sections
// refer to file, and each verifies its own checksum when it is called.
func Unpack(file []byte) (Sections, error) {
	const start = len(Magic) + 4 + 1
	damaged := fmt.Errorf("%w: the file is damaged or cut short", ErrCorrupt)
	if len(file) < start {
		return nil, damaged
	}
	entries := make([]entry, file[start-1])
	n, err := binary.Decode(file[start:], binary.LittleEndian, entries)
	rest, ok := bytes.CutPrefix(file[start+n:], binary.LittleEndian.AppendUint32(nil, checksum(file[:start+n])))
	if err != nil || !ok {
		return nil, damaged
	}
	sections := Sections{}
	for _, e := range entries {
		if e.Stored > uint64(len(rest)) {
			return nil, damaged
		}
		stored := rest[:e.Stored]
		rest = rest[e.Stored:]
		sections[SectionName(bytes.TrimRight(e.Name[:], "\x00"))] = func() ([]byte, error) {
			if checksum(stored) != e.Checksum {
				return nil, errors.New("wrong checksum")
			}
			return Decompress(stored, e.Length)
		}
	}
	if len(rest) > 0 {
		return nil, damaged
	}
	return sections, nil
}

// Decompress expands a section's stored bytes to the given length.
func Decompress(stored []byte, length uint64) ([]byte, error) {
	if length == uint64(len(stored)) {
		return stored, nil
	}
	if !plausible(length, stored) {
		return nil, errors.New("false length")
	}
	decoder, err := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecodeAllCapLimit(true))
	if err != nil {
		return nil, err
	}
	defer decoder.Close()
	return decoder.DecodeAll(stored, make([]byte, 0, length))
}
