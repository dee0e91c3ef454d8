// Package layout has the sizes of package kernel's data, for the x86 and the arm64 generator.
package layout

// Package kernel defines these too. Its tests fail if they disagree.
const (
	Lanes        = 512
	VectorBytes  = Lanes / 8
	FirstBit     = 3
	FieldBits    = 6
	MaxFieldBits = 8
	MaxFields    = 11
	TableBytes   = VectorBytes * (1<<MaxFieldBits + 11)
	KeysOffset   = MaxFields * TableBytes
	FieldBytes   = 16
	SpillBytes   = 2 * VectorBytes
	RunsAhead    = 6
	MaxRun       = 64
	StartBits    = 30
	LastBit      = 35
	Group        = 64
	Abreast      = 16
)

// SliceBytes is the size of a slice's pointer, length and capacity.
const SliceBytes = 24
