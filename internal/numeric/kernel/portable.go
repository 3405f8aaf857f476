package kernel

import "math"

var portable = set{
	name: "portable", dot: dotGo, axpy: axpyGo, scale: scaleGo, addProduct: addProductGo,
	sigmoid: sigmoidGo, radial: radialGo, log: logGo, noisyOr: noisyOrGo, adam: adamGo, above: aboveGo,
	transpose: transposeGo, dequantize: dequantizeGo, addMul: addMulGo, dots: dotsGo, dotRows: 4,
	sparseDot: sparseDotGo, sparseDots: sparseDotsGo, stepAndSelect: stepAndSelectGo, selectPartner: selectPartnerGo,
}

func dotGo(x, y []float32) float32 {
	var s0, s1, s2, s3 float32
	for ; len(x) >= 4 && len(y) >= 4; x, y = x[4:], y[4:] {
		s0 += x[0] * y[0]
		s1 += x[1] * y[1]
		s2 += x[2] * y[2]
		s3 += x[3] * y[3]
	}
	for i, v := range x {
		s0 += v * y[i]
	}
	return (s0 + s1) + (s2 + s3)
}

func axpyGo(a float32, x, y []float32) {
	y = y[:len(x)]
	for i, v := range x {
		y[i] += a * v
	}
}

func scaleGo(a float32, x []float32) {
	for i := range x {
		x[i] *= a
	}
}

func addProductGo(z, x, y []float32) {
	for i := range z {
		z[i] += x[i] * y[i]
	}
}

func sigmoidGo(x []float32) {
	for i, v := range x {
		x[i] = float32(1 / (1 + math.Exp(float64(-v))))
	}
}

func radialGo(dots, squares []float32, square, gamma float32) {
	for i, dot := range dots {
		dots[i] = float32(math.Exp(float64(min(0, gamma*(2*dot-square-squares[i])))))
	}
}

func logGo(x []float32) {
	for i, v := range x {
		x[i] = float32(math.Log(float64(v)))
	}
}

func noisyOrGo(x, y []float32) {
	for i := range x {
		p, q := max(x[i], 0), max(y[i], 0)
		y[i] = q - p*q + p
	}
}

func adamGo(weights, mean, square, gradient []float32, rate, meanRate, squareRate, epsilon float32) {
	for i, g := range gradient {
		mean[i] += meanRate * (g - mean[i])
		square[i] += squareRate * (g*g - square[i])
		weights[i] -= rate * mean[i] / (float32(math.Sqrt(float64(square[i]))) + epsilon)
	}
}

// aboveGo lists the positions of the elements greater than floor, which is not negative, and counts them.
func aboveGo(positions []int32, x []float32, floor float32) (found int) {
	for i, v := range x {
		if v > floor {
			positions[found] = int32(i)
			found++
		}
	}
	return found
}

// transposeGo transposes eight rows whose width is a multiple of four.
func transposeGo(to []float32, toStride int, from []float32, fromStride, width int) {
	for j := range width {
		for i := range 8 {
			to[j*toStride+i] = from[i*fromStride+j]
		}
	}
}

// addMulGo adds a[i*aDown+k*aAcross] times row bRows[k] of b to row cRows[i] of c, for all i and k.
// Neither list of rows is empty. Assembly also starts to fetch a third list, of rows of b, into the cache.
func addMulGo(c []float32, cRows []int32, cStride int, a []float32, aDown, aAcross int, b []float32, bRows, _ []int32, bStride, width int, overwrite bool) {
	for i, row := range cRows {
		sum := c[int(row)*cStride:][:width]
		if overwrite {
			clear(sum)
		}
		from := func(k int) (float32, []float32) { return a[i*aDown+k*aAcross], b[int(bRows[k])*bStride:][:len(sum)] }
		k := 0
		for ; k+4 <= len(bRows); k += 4 {
			a0, b0 := from(k)
			a1, b1 := from(k + 1)
			a2, b2 := from(k + 2)
			a3, b3 := from(k + 3)
			for j := range sum {
				sum[j] += a0*b0[j] + a1*b1[j] + a2*b2[j] + a3*b3[j]
			}
		}
		for ; k < len(bRows); k++ {
			weight, x := from(k)
			axpyGo(weight, x, sum)
		}
	}
}

// dotsGo sets c[i*cStride+j] to the dot product of row aRows[i] of a and row bRows[j] of b.
func dotsGo(c []float32, cStride int, a []float32, aRows []int32, aStride int, b []float32, bRows []int32, bStride, depth int) {
	for j, bRow := range bRows {
		for i, aRow := range aRows {
			c[i*cStride+j] = dotGo(a[int(aRow)*aStride:][:depth], b[int(bRow)*bStride:][:depth])
		}
	}
}
