package kernel

// tabulateGo fills in a table and a key for each field.
func tabulateGo(t *tables, columns *[64]Vector, fields []field) {
	for i, f := range fields {
		t.keys[i] = f.key
		table := &t.survivors[i]
		table[0] = columns[usedColumn]
		for bit, column := range f.columns[:fieldBits] {
			c := &columns[column]
			for pattern := range 1 << bit {
				v, w := &table[pattern], &table[1<<bit+pattern]
				w[0], w[1], w[2], w[3] = v[0]&^c[0], v[1]&^c[1], v[2]&^c[2], v[3]&^c[3]
				w[4], w[5], w[6], w[7] = v[4]&^c[4], v[5]&^c[5], v[6]&^c[6], v[7]&^c[7]
			}
		}
	}
}

// lookup returns the lanes that do not attack query in one field.
func (t *tables) lookup(field int, query uint64) *Vector {
	return &t.survivors[field][query>>(t.keys[field]%64)>>FirstBit%(1<<fieldBits)]
}

// nonAttacking returns the lanes that do not attack query in the first fields.
// Go keeps eight variables in registers, but not an array.
func (t *tables) nonAttacking(fields int, query uint64) (a, b, c, d, e, f, g, h uint64) {
	v := t.lookup(0, query)
	a, b, c, d, e, f, g, h = v[0], v[1], v[2], v[3], v[4], v[5], v[6], v[7]
	for field := min(fields, maxFields) - 1; field > 0; field-- {
		v = t.lookup(field, query)
		a, b, c, d, e, f, g, h = a&v[0], b&v[1], c&v[2], d&v[3], e&v[4], f&v[5], g&v[6], h&v[7]
	}
	return a, b, c, d, e, f, g, h
}

// sieveGo copies the queries that some lane does not attack in the first
// fields, and returns their number.
func sieveGo(t *tables, fields int, dst, queries []uint64) int {
	kept := 0
	for _, query := range queries {
		a, b, c, d, e, f, g, h := t.nonAttacking(fields, query)
		dst[kept] = query
		kept += oneIf(a|b|c|d|e|f|g|h != 0)
	}
	return kept
}

// scanGo is [Scanner.Scan]. It returns how many queries it took and how many
// spills it made, and stops when another two spills might not fit.
func scanGo(t *tables, fields int, queries []uint64, classBits, planes int, counters []Vector,
	spills []spill) (done, spilled int) {
	for i, query := range queries {
		if spilled+2 > len(spills) {
			return i, spilled
		}
		a, b, c, d, e, f, g, h := t.nonAttacking(fields, query)
		v := &spills[spilled].lanes
		v[0], v[1], v[2], v[3], v[4], v[5], v[6], v[7] = a, b, c, d, e, f, g, h
		// Add 1 in those lanes, two planes at a time. What is left over spills.
		left := a | b | c | d | e | f | g | h
		first := int(query>>uint(64-classBits)) * planes
		for p := first; p < first+planes && left != 0; p += 2 {
			left = raise((*[2]Vector)(counters[p:]), v)
		}
		if left != 0 {
			spills[spilled].query = query
			spilled++
		}
	}
	return len(queries), spilled
}

// raise adds 1 to the two-bit counters of lanes, and keeps in lanes those that
// wrap around. It returns 0 if none does.
func raise(planes *[2]Vector, lanes *Vector) uint64 {
	word := func(w int) uint64 {
		low, high := planes[0][w], planes[1][w]
		carry := low & lanes[w]
		planes[0][w], planes[1][w], lanes[w] = low^lanes[w], high^carry, high&carry
		return high & carry
	}
	return word(0) | word(1) | word(2) | word(3) | word(4) | word(5) | word(6) | word(7)
}

// matchGo makes a spill for each query of some runs that is non-attacking with one of its run's lanes. There must be
// at least one run. It returns how many it took and how many spills it made, and stops when another run might not fit.
func matchGo(t *tables, fields int, runs []spill, queries []uint64, spills []spill) (done, spilled int) {
	for ; done < len(runs) && spilled+MaxRun <= len(spills); done++ {
		among := &runs[done].lanes
		for _, query := range queries[runs[done].query>>FirstBit%MaxQueries:] {
			a, b, c, d, e, f, g, h := t.nonAttacking(fields, query)
			a, b, c, d = a&among[0], b&among[1], c&among[2], d&among[3]
			e, f, g, h = e&among[4], f&among[5], g&among[6], h&among[7]
			if a|b|c|d|e|f|g|h != 0 {
				spills[spilled].lanes = Vector{a, b, c, d, e, f, g, h}
				spills[spilled].query = query
				spilled++
			}
			if query&LastOfRun != 0 {
				break
			}
		}
	}
	return done, spilled
}

// unpackGo lists the words of some spills that have a lane, and returns their number. With each
// goes the carry of its first lane, whose class is the top classBits bits of the spill's query.
func unpackGo(spills []spill, classBits int, lanes []uint64, firsts []Carry) (made int) {
	for i := range spills {
		first := Carry(spills[i].query>>uint(64-classBits)) * Lanes
		for w, word := range &spills[i].lanes {
			lanes[made], firsts[made] = word, first+Carry(64*w)
			made += oneIf(word != 0)
		}
	}
	return made
}
