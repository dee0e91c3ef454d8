package kernel

import (
	"runtime"
	"slices"

	"golang.org/x/sys/cpu"
)

//go:generate go run -C _asm ./neon ../vector_arm64.go

// Names lists every kernel, fastest first, whether or not it can run here.
func Names() []string { return []string{"avx512", "avx2", "neon", "go"} }

// A feature is something that a kernel needs of the CPU.
type feature struct {
	name    string
	present bool
}

var (
	avx2Needs = []feature{
		{"popcnt", cpu.X86.HasPOPCNT}, {"bmi1", cpu.X86.HasBMI1}, {"bmi2", cpu.X86.HasBMI2},
		{"avx", cpu.X86.HasAVX}, {"avx2", cpu.X86.HasAVX2},
	}
	avx512Needs = slices.Concat(avx2Needs, []feature{
		{"avx512f", cpu.X86.HasAVX512F}, {"avx512bw", cpu.X86.HasAVX512BW},
		{"avx512dq", cpu.X86.HasAVX512DQ}, {"avx512vl", cpu.X86.HasAVX512VL},
	})
	// Go itself needs NEON on arm64, so there is nothing to detect.
	neonNeeds = []feature{{"neon", runtime.GOARCH == "arm64"}}
)

// Features lists what this CPU has, of all that some kernel needs.
func Features() []string {
	present := []string{}
	for _, f := range slices.Concat(avx512Needs, neonNeeds) {
		if f.present {
			present = append(present, f.name)
		}
	}
	return present
}

// Usable returns the kernels that this CPU and build can run, fastest first.
func Usable() (usable []*Kernel) {
	for _, k := range append(vectorKernels(), &plain) {
		if !slices.ContainsFunc(k.needs, func(f feature) bool { return !f.present }) {
			usable = append(usable, k)
		}
	}
	return usable
}

// UsableNames returns the names of the [Usable] kernels.
func UsableNames() (usable []string) {
	for _, k := range Usable() {
		usable = append(usable, k.Name)
	}
	return usable
}
