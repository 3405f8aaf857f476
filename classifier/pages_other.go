//go:build !linux

package classifier

func preferHugePages([]float32) {}

func borrow(n int) (values []float32, release func(), err error) {
	return make([]float32, n), func() {}, nil
}
