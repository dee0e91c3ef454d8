package kernel

// Filter appends to dst the words of src that have none of bits. Dst must have
// room for all of src.
func (k *Kernel) Filter(dst, src []uint64, bits uint64) []uint64 {
	room := withSlack(dst[len(dst) : len(dst)+len(src)])
	return dst[:len(dst)+k.filter(room, withSlack(src), bits)]
}

// A Move adds a queen on one line to each placement of one list.
type Move struct {
	List, Line uint16
}

// Lists are lists of words, end to end: list i is Words[Ends[i]:Ends[i+1]].
type Lists struct {
	Words []uint64
	Ends  []uint32
}

// Extend appends to dst one list for every perList moves. A move contributes
// the words of its list in src that lack the diagonals squares[move.Line], with
// those diagonals added. The words of the i-th new list also get tag+i*tagStep.
// Dst must have room for every word that the moves read.
func (k *Kernel) Extend(dst, src *Lists, moves []Move, perList int, squares *[16]uint64, tag, tagStep uint64) {
	had := len(dst.Words)
	lists := len(dst.Ends)
	dst.Ends = append(dst.Ends, make([]uint32, len(moves)/perList)...)
	ends := dst.Ends[lists:]
	made := k.extend(dst.Words[had:cap(dst.Words)], withSlack(src.Words), ends, src.Ends, moves, squares, tag, tagStep)
	dst.Words = withSlack(dst.Words[:had+made])
	for i := range ends {
		ends[i] += uint32(had)
	}
}

// Owned are stored words, each with the offset at which the cells of its class start.
type Owned struct {
	Words  []uint64
	Owners []uint32
}

// Range returns the words from i up to j.
func (o Owned) Range(i, j int) Owned { return Owned{o.Words[i:j], o.Owners[i:j]} }

// Split moves the words that have bit to the front, and returns how many they
// are. Spare must be as long as o.
func (k *Kernel) Split(o, spare Owned, bit uint64) int {
	spare = spare.Range(0, len(o.Words))
	with := k.split(withSlack(o.Words), withSlack(o.Owners[:len(o.Words)]), withSlack(spare.Words),
		withSlack(spare.Owners), bit)
	copy(o.Words[with:], spare.Words)
	copy(o.Owners[with:], spare.Owners)
	return with
}
