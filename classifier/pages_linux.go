package classifier

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// preferHugePages spares a large array most of its page faults and address-cache misses.
// It is only advice, so a refusal is no error.
func preferHugePages(values []float32) {
	const hugePage = 2 << 20
	if size := 4 * len(values); size >= hugePage {
		_ = unix.Madvise(unsafe.Slice((*byte)(unsafe.Pointer(&values[0])), size), unix.MADV_HUGEPAGE)
	}
}

// borrow returns n values outside the collected heap, and the function that gives them back.
// On the heap, a Gram matrix would outstay its use and let as much garbage again pile up.
func borrow(n int) (values []float32, release func(), err error) {
	mapped, err := unix.Mmap(-1, 0, 4*n, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANONYMOUS)
	if err != nil {
		return nil, nil, err
	}
	values = unsafe.Slice((*float32)(unsafe.Pointer(&mapped[0])), n)
	preferHugePages(values)
	return values, func() { _ = unix.Munmap(mapped) }, nil
}
