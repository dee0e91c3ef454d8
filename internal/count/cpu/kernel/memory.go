package kernel

import "unsafe"

const cacheLine = 64

// An Element is what the lists of the primitives hold.
type Element interface{ uint8 | uint32 | uint64 }

// Aligned returns n zero elements that start on a cache line, with [Slack].
func Aligned[T Element](n int) []T {
	size := int(unsafe.Sizeof(T(0)))
	room := make([]T, n+Slack+cacheLine/size)
	skip := int(-uintptr(unsafe.Pointer(&room[0]))%cacheLine) / size
	adviseHugePages(unsafe.Slice((*byte)(unsafe.Pointer(&room[0])), len(room)*size))
	return room[skip : skip+n]
}

// newAligned returns a zero value that starts on a cache line. Its type must have no pointers.
func newAligned[T any]() *T {
	var value *T
	return (*T)(unsafe.Pointer(&Aligned[uint8](int(unsafe.Sizeof(*value)))[0]))
}

// An Arena is free memory that starts on a cache line, as that from [Aligned] does.
type Arena []uint8

// Take removes n elements from the front of an arena, or as many as it has. They start on a cache line,
// and hold whatever was there before. Their capacity ends where the arena now starts, so nothing that
// is appended can overwrite its rest.
func Take[T Element](a *Arena, n int) []T {
	size := int(unsafe.Sizeof(T(0)))
	bytes := min((n*size+cacheLine-1)&^(cacheLine-1), len(*a)&^(cacheLine-1))
	if bytes == 0 {
		return nil
	}
	taken := unsafe.Slice((*T)(unsafe.Pointer(&(*a)[0])), bytes/size)
	*a = (*a)[bytes:]
	return taken[:min(n, len(taken))]
}

// withSlack returns list, and panics if its capacity leaves assembly no slack.
func withSlack[T any](list []T) []T {
	_ = list[:len(list)+Slack]
	return list
}
