//go:build !linux

package cpu

import "github.com/nqueens/nqueens/internal/count/cpu/kernel"

func mapArena(bytes int) ([]uint8, error) { return kernel.Aligned[uint8](bytes), nil }
func unmapArena([]uint8) error            { return nil }
