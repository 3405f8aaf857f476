package classifier

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"rnago/internal/numeric/kernel"
	"rnago/matrix"
)

// The stored form is little-endian:
//
//	modelHeader
//	int32 per position: its row
//	machineHeader per term
//	the vectors: float32s or, if quantised, a float32 step per position and then int8s
//	all machines' coefficients: float32s or, if quantised, int8s
//	all machines' supports: uvarints, each the number of positions skipped since the last
type modelHeader struct {
	Rows, Dimensions, Terms uint32
	Quantized               bool
	C                       float64
	Gamma                   float32
}

type machineHeader struct {
	Supports uint32
	Bias     float32
	Sigmoid  sigmoid
	Steps    coefficientSteps
}

// MarshalBinary implements [encoding.BinaryMarshaler].
func (b *OneVsRest) MarshalBinary() ([]byte, error) {
	quantized := b.vectorSteps != nil
	headers := make([]machineHeader, b.Len())
	var coefficients []float32
	var coefficientLevels []int8
	var gaps []byte
	for term, m := range b.machines {
		headers[term] = machineHeader{uint32(len(m.supports)), m.bias, m.sigmoid, m.steps}
		next := uint16(0)
		for k, position := range m.supports {
			gaps, next = binary.AppendUvarint(gaps, uint64(position-next)), position+1
			if v := m.coefficients[k]; quantized {
				coefficientLevels = append(coefficientLevels, level(v, m.steps.of(v)))
			} else {
				coefficients = append(coefficients, v)
			}
		}
	}

	header := modelHeader{uint32(b.Rows()), uint32(b.Dimensions()), uint32(b.Len()), quantized, b.c, b.vectors.Gamma}
	vectors := b.vectors.Matrix().Data
	sections := []any{header, b.rows, headers, vectors, coefficients, gaps}
	if quantized {
		vectorLevels := make([]int8, len(vectors))
		for i, v := range vectors {
			vectorLevels[i] = level(v, b.vectorSteps[i/b.Dimensions()])
		}
		sections = []any{header, b.rows, headers, b.vectorSteps, vectorLevels, coefficientLevels, gaps}
	}
	var stored bytes.Buffer
	for _, section := range sections {
		if err := binary.Write(&stored, binary.LittleEndian, section); err != nil {
			return nil, err
		}
	}
	return stored.Bytes(), nil
}

// UnmarshalBinary implements [encoding.BinaryUnmarshaler]. It checks every length against the
// data before allocating, and refuses a bank whose indices or numbers could not come from training.
func (b *OneVsRest) UnmarshalBinary(data []byte) error {
	if err := b.decode(&decoder{rest: data}); err != nil {
		return fmt.Errorf("damaged classifier: %w", err)
	}
	return nil
}

func (b *OneVsRest) decode(d *decoder) error {
	first := take[modelHeader](d, 1)
	if d.err != nil {
		return d.err
	}
	header := first[0]
	if header.Rows == 0 || header.Rows > MaxRows || header.Dimensions == 0 || !(header.Gamma > 0) || notFinite(header.Gamma) {
		return errors.New("impossible header")
	}
	rows := take[int32](d, uint64(header.Rows))
	headers := take[machineHeader](d, uint64(header.Terms))
	vectors, steps := d.vectors(header)
	machines := d.machines(headers, header)
	switch {
	case d.err != nil:
		return d.err
	case len(d.rest) > 0:
		return errors.New("bytes after the end")
	case !ascendingBelow(slices.Sorted(slices.Values(rows)), len(rows)):
		return errors.New("rows are not a permutation")
	}
	centers := kernel.IntoCenters(vectors, header.Gamma)
	if slices.ContainsFunc(centers.Squares, notFinite) {
		return errors.New("a vector is not finite")
	}
	*b = *newOneVsRest(header.C, newShuffle(rows), centers, steps, machines)
	return nil
}

// A decoder consumes stored bytes. After its first error it returns nothing more.
type decoder struct {
	rest []byte
	err  error
}

// next returns the bytes of count values of the given size.
func (d *decoder) next(count uint64, size int) []byte {
	if d.err == nil && count > uint64(len(d.rest)/size) {
		d.err = errors.New("shorter than its lengths say")
	}
	if d.err != nil {
		return nil
	}
	taken := d.rest[:int(count)*size]
	d.rest = d.rest[len(taken):]
	return taken
}

func take[T modelHeader | machineHeader | int32 | float32](d *decoder, count uint64) []T {
	stored := d.next(count, binary.Size(*new(T)))
	if d.err != nil {
		return nil
	}
	values := make([]T, count)
	_, d.err = binary.Decode(stored, binary.LittleEndian, values)
	return values
}

func (d *decoder) vectors(h modelHeader) (vectors matrix.Dense, steps []float32) {
	rows, cols, count := int(h.Rows), int(h.Dimensions), uint64(h.Rows)*uint64(h.Dimensions)
	if !h.Quantized {
		return matrix.Of(rows, cols, take[float32](d, count)), nil
	}
	steps = take[float32](d, uint64(rows))
	stored := d.next(count, 1)
	if d.err != nil {
		return matrix.Dense{}, nil
	}
	vectors = kernel.NewMatrix(rows, cols)
	for position, step := range steps {
		vector := vectors.Row(position)
		for i, level := range stored[position*cols:][:len(vector)] {
			vector[i] = float32(int8(level)) * step
		}
	}
	return vectors, steps
}

func (d *decoder) machines(headers []machineHeader, bank modelHeader) []machine {
	var total uint64
	for _, h := range headers {
		total += uint64(h.Supports)
	}
	var coefficients []float32
	var stored []byte
	if bank.Quantized {
		stored = d.next(total, 1)
		coefficients = make([]float32, len(stored))
	} else {
		coefficients = take[float32](d, total)
	}
	supports := make([]uint16, len(coefficients))
	machines := make([]machine, len(headers))
	for term, start := 0, 0; term < len(headers) && d.err == nil; term++ {
		h := headers[term]
		end := start + int(h.Supports)
		m := machine{supports[start:end], coefficients[start:end], h.Bias, h.Sigmoid, h.Steps}
		if bank.Quantized {
			bySign := [2]float32{h.Steps.Positive, h.Steps.Negative}
			for k, level := range stored[start:end] {
				m.coefficients[k] = float32(int8(level)) * bySign[level>>7]
			}
		}
		d.supports(m.supports, uint64(bank.Rows))
		if notFinite(kernel.Dot(m.coefficients, m.coefficients)+m.bias+m.sigmoid.Slope+m.sigmoid.Offset) || m.sigmoid.Slope <= 0 {
			d.err = fmt.Errorf("term %d has an impossible number", term)
		}
		machines[term], start = m, end
	}
	return machines
}

func (d *decoder) supports(positions []uint16, rows uint64) {
	var next uint64
	rest := d.rest
	for k := range positions {
		gap, size := binary.Uvarint(rest)
		if size <= 0 || gap >= rows-next {
			d.err = errors.New("a support vector is out of range")
			return
		}
		positions[k], next, rest = uint16(next+gap), next+gap+1, rest[size:]
	}
	d.rest = rest
}
