package kernel

import (
	"os"
	"unsafe"

	"golang.org/x/sys/unix"
)

const hugePageBytes = 2 << 20

// adviseHugePages spares random row accesses most of their TLB misses.
func adviseHugePages(data []float32) {
	if len(data)*4 < 2*hugePageBytes {
		return
	}
	bytes := unsafe.Slice((*byte)(unsafe.Pointer(&data[0])), len(data)*4)
	toPage := -uintptr(unsafe.Pointer(&data[0])) % uintptr(os.Getpagesize())
	_ = unix.Madvise(bytes[toPage:], unix.MADV_HUGEPAGE) // a refusal costs only speed
}
