package kernel

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// preferHugePages is only advice, so a refusal is no error.
func preferHugePages(values []float32) {
	const hugePage = 2 << 20
	if size := 4 * len(values); size >= hugePage {
		_ = unix.Madvise(unsafe.Slice((*byte)(unsafe.Pointer(&values[0])), size), unix.MADV_HUGEPAGE)
	}
}

func mapValues(n int) (values []float32, release func(), err error) {
	mapped, err := unix.Mmap(-1, 0, 4*n, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANONYMOUS)
	if err != nil {
		return nil, nil, err
	}
	return unsafe.Slice((*float32)(unsafe.Pointer(&mapped[0])), n), func() { _ = unix.Munmap(mapped) }, nil
}
