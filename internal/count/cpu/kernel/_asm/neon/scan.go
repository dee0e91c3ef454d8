package main

import . "github.com/nqueens/nqueens/internal/count/cpu/kernel/_asm/layout"

// fieldCounts returns every number of fields, in the order in which they are tried.
func fieldCounts() (counts []int) {
	const fewestUsual = 4
	for i := range MaxFields {
		counts = append(counts, (fewestUsual-1+i)%MaxFields+1)
	}
	return counts
}

// tabulate fills a table two registers wide at a time, since whole columns would not fit.
func tabulate() {
	table, columns, field := number("t"), number("columns"), base("fields")
	key := compute("ADD", KeysOffset, table)
	countDown("field", length("fields"), 1, func() {
		emit("MOVD.P", copyOf(at(field, 0)), at(key, 8))
		strip, row := copyOf(columns), copyOf(table)
		repeat("strip", parts/2, func() {
			var holders [FieldBits][]vector
			for bit := range holders {
				column := compute("MOVBU", at(field, 8+bit))
				emit("ADD", column.times(VectorBytes), strip, column)
				holders[bit] = load(column, 2)
			}
			// Fill writes, in order, the rows of all patterns of the lowest bits.
			var fill func(bits int, survivors []vector)
			fill = func(bits int, survivors []vector) {
				emit("FSTPQ.P", pair(survivors), at(row, VectorBytes))
				for bit := range bits {
					scope(func() {
						fewer := newVectors(2)
						for i := range fewer {
							andNot.emit(holders[bit][i], survivors[i], fewer[i])
						}
						fill(bit, fewer)
					})
				}
			}
			fill(FieldBits, loadNext(strip, 2)) // column 0 has the lanes in use
			emit("SUB", VectorBytes<<FieldBits-2*registerBytes, row)
		})
		emit("ADD", TableBytes, table)
		emit("ADD", FieldBytes, field)
	})
}

// A lookup has what it takes to find a query's row in one field's table.
type lookup struct {
	table    register
	rotation register // brings the field to where it is the row's offset
}

func newLookup(tables register, field int) lookup {
	l := lookup{compute("ADD", field*TableBytes, tables), copyOf(at(tables, KeysOffset+8*field))}
	emit("SUB", log2(VectorBytes)-FirstBit, l.rotation)
	return l
}

// lookups prepares for a loop over queries. The function that it returns gives the lanes that
// do not attack one. Fields keep their lookups in registers for as long as those last.
func lookups(tables register, fields int) (nonAttacking func(query register) []vector) {
	const forTheLoop = 4 // a query, a row and one more lookup
	var held []lookup
	for len(held) < fields && spareRegisters() >= forTheLoop+2 {
		held = append(held, newLookup(tables, len(held)))
	}
	row := func(query register, field int) []vector {
		var l lookup
		if field < len(held) {
			l = held[field]
		} else {
			l = newLookup(tables, field)
		}
		address := compute("ROR", l.rotation, query)
		emit("AND", (1<<FieldBits-1)*VectorBytes, address)
		emit("ADD", l.table, address)
		v := load(address, parts)
		address.free()
		return v
	}
	return func(query register) []vector {
		survivors := row(query, 0)
		for field := 1; field < fields; field++ {
			scope(func() {
				for i, v := range row(query, field) {
					emit("VAND", v, survivors[i], survivors[i])
				}
			})
		}
		return survivors
	}
}

func sieve() {
	tables, dst, next, left, kept := number("t"), base("dst"), base("queries"), length("queries"), copyOf(0)
	done := newLabel("done")
	emit("CBZ", left, done)
	cases("fields", number("fields"), fieldCounts(), func(fields int) {
		nonAttacking := lookups(tables, fields)
		countDown("query", left, 1, func() {
			query := compute("MOVD.P", at(next, 8))
			emit("MOVD", query, element(dst, kept, 8))
			emit("CMP", 0, anyBit(nonAttacking(query)))
			emit("CINC", "NE", kept, kept)
		})
	})
	done.here()
	emit("MOVD", kept, argument("kept"))
}

// scan needs at least one query, and room for two spills.
func scan() {
	tables, next, left := number("t"), base("queries"), length("queries")
	counters, spill, room := base("counters"), base("spills"), length("spills")

	// A shift by 64 would do nothing, so the class comes from a shift by 1 and one by 63-classBits.
	classShift := number("classBits")
	emit("EOR", 63, classShift)

	done := newLabel("done")
	cases("planes", number("planes"), append([]int{0}, planeCounts...), func(planes int) {
		cases("fields", number("fields"), fieldCounts(), func(fields int) {
			nonAttacking := lookups(tables, fields)
			top, report := newLabel("query").here(), newLabel("spill")
			query := compute("MOVD.P", at(next, 8))
			carry := nonAttacking(query)
			if planes > 0 {
				counter := compute("LSR", 1, query)
				emit("LSR", classShift, counter)
				emit("ADD", counter.times(planes*VectorBytes), counters, counter)
				raise(counter, planes, carry)
			}
			emit("CBNZ", anyBit(carry), report)
			resume := newLabel("resume").here()
			emit("SUBS", 1, left)
			emit("BGT", top)
			emit("B", done)

			report.here()
			storeNext(carry, spill)
			emit("MOVD.P", query, at(spill, SpillBytes-VectorBytes))
			emit("SUB", 1, room)
			emit("CMP", 2, room)
			emit("BGE", resume)
			emit("SUB", 1, left)
		})
	})
	done.here()
	emit("MOVD", compute("SUB", left, length("queries")), argument("done"))
	emit("MOVD", compute("SUB", room, length("spills")), argument("spilled"))
}

// raise adds carry to the bit planes at counter, and leaves in carry what they cannot hold.
func raise(counter register, planes int, carry []vector) {
	for range planes {
		scope(func() {
			had, sum := load(counter, parts), newVectors(parts)
			for i := range parts {
				emit("VEOR", had[i], carry[i], sum[i])
				emit("VAND", had[i], carry[i], carry[i])
			}
			storeNext(sum, counter)
		})
	}
}
