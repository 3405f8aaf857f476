package model

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/klauspost/compress/zstd"

	"rnago/internal/numeric/parallel"
)

// Format is the version of the stored form that this program writes, and the newest that it reads.
const Format = 1

const magic = "RNAGOMDL"

// Errors of [Decode].
var (
	ErrCorrupt     = errors.New("corrupt model")
	ErrNewerFormat = errors.New("model of a newer format")
)

// A section is a named part of a stored model.
type section struct {
	name sectionName
	data []byte
}

type sectionName string

// sectionHeader precedes a section's bytes, which are compressed unless the lengths are equal.
type sectionHeader struct {
	Name           [16]byte
	Length, Stored uint64
}

const maxSections = 32

// plausible bounds what a reader must allocate for a section by what the file really holds.
func (h sectionHeader) plausible() bool { return h.Length <= 1<<20+32*h.Stored }

// packCompressed returns the stored form of the sections.
func packCompressed(sections []section) ([]byte, error) {
	encoder, err := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedBetterCompression), zstd.WithEncoderConcurrency(1),
		zstd.WithEncoderCRC(false), zstd.WithAllLitEntropyCompression(true))
	if err != nil {
		return nil, err
	}
	return pack(sections, func(data []byte) []byte { return encoder.EncodeAll(data, nil) }), nil
}

func pack(sections []section, compress func([]byte) []byte) []byte {
	file := binary.LittleEndian.AppendUint32([]byte(magic), Format)
	for _, s := range sections {
		stored := compress(s.data)
		h := sectionHeader{Length: uint64(len(s.data)), Stored: uint64(len(stored))}
		copy(h.Name[:], s.name)
		if h.Stored >= h.Length || !h.plausible() {
			stored, h.Stored = s.data, h.Length
		}
		file, _ = binary.Append(file, binary.LittleEndian, h) // fails only for a type without a fixed size
		file = append(file, stored...)
	}
	sum := sha256.Sum256(file)
	return append(file, sum[:]...)
}

// A storedSection is a section that has not been decompressed.
type storedSection struct {
	length uint64
	data   []byte
}

// unpack checks a stored model's format and checksum and finds its sections.
func unpack(file []byte) (map[sectionName]storedSection, error) {
	rest, ok := bytes.CutPrefix(file, []byte(magic))
	if !ok || len(rest) < 4+sha256.Size {
		return nil, fmt.Errorf("%w: not an rnago model", ErrCorrupt)
	}
	if format := binary.LittleEndian.Uint32(rest); format > Format {
		return nil, fmt.Errorf("%w: format %d, but this rnago reads up to %d", ErrNewerFormat, format, Format)
	}
	end := len(file) - sha256.Size
	if sha256.Sum256(file[:end]) != [sha256.Size]byte(file[end:]) {
		return nil, fmt.Errorf("%w: wrong checksum; the file is damaged or cut short", ErrCorrupt)
	}
	sections := map[sectionName]storedSection{}
	for rest = rest[4 : len(rest)-sha256.Size]; len(rest) > 0; {
		var h sectionHeader
		n, err := binary.Decode(rest, binary.LittleEndian, &h)
		if err != nil || h.Stored > uint64(len(rest)-n) || !h.plausible() || len(sections) == maxSections {
			return nil, fmt.Errorf("%w: a section has a false length", ErrCorrupt)
		}
		name := sectionName(bytes.TrimRight(h.Name[:], "\x00"))
		sections[name], rest = storedSection{h.Length, rest[n:][:h.Stored]}, rest[n:][h.Stored:]
	}
	return sections, nil
}

func (s storedSection) expand() ([]byte, error) {
	if s.length == uint64(len(s.data)) {
		return s.data, nil
	}
	decoder, err := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecodeAllCapLimit(true))
	if err != nil {
		return nil, err
	}
	defer decoder.Close()
	return decoder.DecodeAll(s.data, make([]byte, 0, s.length))
}

// A sectionReader decodes the section of that name.
type sectionReader struct {
	name sectionName
	read func(data []byte) error
}

// readSections runs the readers side by side.
func readSections(stored map[sectionName]storedSection, readers ...sectionReader) error {
	faults := make([]error, len(readers))
	err := parallel.For(context.Background(), len(readers), func(i int) {
		data, err := stored[readers[i].name].expand()
		if err == nil {
			err = readers[i].read(data)
		}
		if err != nil {
			faults[i] = fmt.Errorf("%w: section %s: %w", ErrCorrupt, readers[i].name, err)
		}
	})
	return cmp.Or(err, cmp.Or(faults...))
}
