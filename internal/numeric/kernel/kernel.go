// Package kernel holds the float32 loops that the rest of rnago spends its time in.
//
// Each loop exists in portable Go and, on amd64, in AVX2 and AVX-512 assembly. The best set that the
// processor supports is chosen at start; the build tag noasm leaves only the portable one. The sets
// agree within rounding, and each gives the same bits for the same input, however it is aligned.
//
// Every function runs on the calling goroutine and panics if its arguments' shapes disagree.
package kernel

//go:generate go run -C gen . -out ../generated_amd64.s -stubs ../generated_amd64.go -pkg kernel

// A set is one implementation of every kernel. The portable functions say what each does.
// None checks its arguments.
type set struct {
	name       string
	dot        func(x, y []float32) float32
	axpy       func(a float32, x, y []float32)
	scale      func(a float32, x []float32)
	addProduct func(z, x, y []float32)
	sigmoid    func(x []float32)
	radial     func(dots, squares []float32, square, gamma float32)
	log        func(x []float32)
	noisyOr    func(x, y []float32)
	adam       func(weights, mean, square, gradient []float32, rate, meanRate, squareRate, epsilon float32)
	above      func(positions []int32, x []float32, floor float32) int
	dequantize func(x []float32, levels []byte, steps []float32)
	transpose  func(to []float32, toStride int, from []float32, fromStride, width int)
	addMul     func(c []float32, cRows []int32, cStride int, a []float32, aDown, aAcross int, b []float32, bRows, bNext []int32, bStride, width int, overwrite bool)
	dots       func(c []float32, cStride int, a []float32, aRows []int32, aStride int, b []float32, bRows []int32, bStride, depth int)
	dotRows    int // the most rows of a that dots takes

	sparseDot     func(indices []uint16, values, dense []float32) (sum float32, inRange bool)
	sparseDots    func(sums []float32, indices []uint16, values, dense []float32) (inRange bool)
	stepAndSelect func(gradient, first, second, barrier []float32, step float32) int
	selectPartner func(gradient, similarity, barrier []float32, top, minCurvature float32) int
}

// addMulRows is the most rows of c that addMul takes.
const addMulRows = 6

var (
	supported = append(assemblySets(), portable) // best first
	active    = supported[0]
)

func mustFit(ok bool) {
	if !ok {
		panic("kernel: shapes disagree")
	}
}
