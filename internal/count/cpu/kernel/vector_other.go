//go:build (!amd64 && !arm64) || purego

package kernel

func vectorKernels() []*Kernel { return nil }
