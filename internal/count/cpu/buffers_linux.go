package cpu

import "syscall"

// mapArena returns memory from outside Go's heap. The heap never unmaps what it has freed, and lets
// garbage grow as large as all that it holds. Both would count against ulimit -d and ulimit -v.
func mapArena(bytes int) ([]uint8, error) {
	const access, private = syscall.PROT_READ | syscall.PROT_WRITE, syscall.MAP_ANON | syscall.MAP_PRIVATE
	arena, err := syscall.Mmap(-1, 0, max(bytes, 1), access, private)
	_ = syscall.Madvise(arena, syscall.MADV_HUGEPAGE) // If huge pages are refused, only speed is lost.
	return arena, err
}

func unmapArena(arena []uint8) error { return syscall.Munmap(arena) }
