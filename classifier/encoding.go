package classifier

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"slices"

	"rnago/internal/numeric/kernel"
	"rnago/internal/numeric/wire"
	"rnago/matrix"
)

// The stored form is little-endian:
//
//	modelHeader
//	int32 per position: its row
//	machineHeader per term
//	the vectors: float32s or, if quantised, a float32 step per position and then int8s
//	all machines' coefficients: float32s or, if quantised, int8s
//	all machines' supports: see [wire.AppendGaps]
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
func (o *OneVsRest) MarshalBinary() ([]byte, error) {
	quantized := o.vectorSteps != nil
	headers := make([]machineHeader, o.Len())
	var coefficients []float32
	var coefficientLevels []int8
	var gaps []byte
	for term, m := range o.machines {
		headers[term] = machineHeader{uint32(len(m.supports)), m.bias, m.sigmoid, m.steps}
		gaps = wire.AppendGaps(gaps, m.supports)
		for _, v := range m.coefficients {
			if quantized {
				coefficientLevels = append(coefficientLevels, level(v, m.steps.of(v)))
			} else {
				coefficients = append(coefficients, v)
			}
		}
	}

	header := modelHeader{uint32(o.Rows()), uint32(o.Dimensions()), uint32(o.Len()), quantized, o.c, o.vectors.Gamma}
	vectors := o.vectors.Matrix().Data
	sections := []any{header, o.rows, headers, vectors, coefficients, gaps}
	if quantized {
		vectorLevels := make([]int8, len(vectors))
		for i, v := range vectors {
			vectorLevels[i] = level(v, o.vectorSteps[i/o.Dimensions()])
		}
		sections = []any{header, o.rows, headers, o.vectorSteps, vectorLevels, coefficientLevels, gaps}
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
// data before allocating, and refuses indices or numbers that could not come from training.
func (o *OneVsRest) UnmarshalBinary(data []byte) error {
	r := wire.NewReader(data)
	h := wire.Value[modelHeader](r)
	r.Require(h.Rows > 0 && h.Rows <= MaxRows && h.Dimensions > 0 && h.Gamma > 0 && !notFinite(h.Gamma))
	rows := wire.Values[int32](r, uint64(h.Rows))
	r.Require(ascendingBelow(slices.Sorted(slices.Values(rows)), len(rows)))
	headers := wire.Values[machineHeader](r, uint64(h.Terms))
	vectors, steps := readVectors(r, h)
	machines := readMachines(r, h, headers)
	if err := r.Close(); err != nil {
		return fmt.Errorf("classifier: %w", err)
	}
	centers := kernel.NewCenters(vectors, h.Gamma)
	if slices.ContainsFunc(centers.Squares, notFinite) {
		return fmt.Errorf("classifier: a vector is not finite: %w", wire.ErrCorrupt)
	}
	*o = *newOneVsRest(h.C, newShuffle(rows), centers, steps, machines)
	return nil
}

func readVectors(r *wire.Reader, h modelHeader) (vectors kernel.Panels, steps []float32) {
	cols, count := int(h.Dimensions), uint64(h.Rows)*uint64(h.Dimensions)
	if h.Quantized {
		steps = wire.Values[float32](r, uint64(h.Rows))
		if levels := r.Next(count); !r.Failed() {
			vectors = kernel.QuantizedPanels(cols, levels, steps)
		}
	} else if values := wire.Values[float32](r, count); !r.Failed() {
		vectors = kernel.IntoPanels(matrix.Of(int(h.Rows), cols, values))
	}
	return vectors, steps
}

func readMachines(r *wire.Reader, model modelHeader, headers []machineHeader) []machine {
	var total uint64
	for _, h := range headers {
		total += uint64(h.Supports)
	}
	var coefficients []float32
	var stored []byte
	if model.Quantized {
		stored = r.Next(total)
		coefficients = make([]float32, len(stored))
	} else {
		coefficients = wire.Values[float32](r, total)
	}
	supports := make([]uint16, len(coefficients))
	machines := make([]machine, len(headers))
	for term, start := 0, 0; term < len(headers) && !r.Failed(); term++ {
		h := headers[term]
		end := start + int(h.Supports)
		m := machine{supports[start:end], coefficients[start:end], h.Bias, h.Sigmoid, h.Steps}
		if model.Quantized {
			bySign := [2]float32{h.Steps.Positive, h.Steps.Negative}
			for k, level := range stored[start:end] {
				m.coefficients[k] = float32(int8(level)) * bySign[level>>7]
			}
		}
		r.Gaps(m.supports, uint64(model.Rows))
		r.Require(m.sigmoid.Slope > 0 && !notFinite(kernel.Dot(m.coefficients, m.coefficients)+m.bias+m.sigmoid.Slope+m.sigmoid.Offset))
		machines[term], start = m, end
	}
	return machines
}
