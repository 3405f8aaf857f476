//go:build !linux

package kernel

func preferHugePages([]float32) {}

func mapValues(n int) (values []float32, release func(), err error) {
	return make([]float32, n), func() {}, nil
}
