//go:build !purego

package kernel

import "slices"

// Usable offers only one of the two forms of the AVX2 kernel, but both must be tested.
func init() {
	for _, k := range []*Kernel{&avx2, &avx2WithPEXT} {
		if slices.Contains(UsableNames(), k.Name) && !slices.Contains(Usable(), k) {
			otherForms = append(otherForms, k)
		}
	}
}
