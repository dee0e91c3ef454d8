package main

import (
	"encoding/binary"
	"fmt"
)

// NEON cannot pack the chosen elements of a register together, so lists go four words
// at a time through a byte shuffle, which a table gives for each of the 16 choices.
//
// A choice is one number, the sum of a weight for each chosen word. Its low half is
// the offset of its shuffle, and its high half is how many words it has.
const (
	stepWords    = 4
	shuffleBytes = 64 // 32 for the words, 16 for their owners, and padding
	countShift   = 16
)

func weight(word int) int { return 1<<countShift | shuffleBytes<<word }

func packingTables() {
	var shuffles []byte
	for chosen := range 1 << stepWords {
		var words, owners []byte
		for i := range byte(8 * stepWords) {
			if chosen>>(i/8)&1 != 0 {
				words = append(words, i)
			}
			if chosen>>(i/4)&1 != 0 {
				owners = append(owners, i)
			}
		}
		var shuffle [shuffleBytes]byte
		copy(shuffle[:], words)
		copy(shuffle[8*stepWords:], owners)
		shuffles = append(shuffles, shuffle[:]...)
	}
	table("shuffles", shuffles)

	// Row i has the weights of the first i words only, for the end of a list.
	weights := make([]byte, (stepWords+1)*registerBytes)
	for row := range stepWords + 1 {
		for word := range row {
			binary.LittleEndian.PutUint32(weights[row*registerBytes+4*word:], uint32(weight(word)))
		}
	}
	table("weights", weights)
}

func table(name string, data []byte) {
	out.WriteString("\n")
	for i := 0; i < len(data); i += 8 {
		fmt.Fprintf(&out, "DATA %s<>+%d(SB)/8, $0x%016x\n", name, i, binary.LittleEndian.Uint64(data[i:]))
	}
	fmt.Fprintf(&out, "GLOBL %s<>(SB), RODATA|NOPTR, $%d\n", name, len(data))
}

// A packer has the addresses of the packing tables.
type packer struct {
	shuffles, weights register
	allWeights        vector
}

func newPacker() packer {
	p := packer{copyOf("$shuffles<>(SB)"), copyOf("$weights<>(SB)"), newVector()}
	emit("FMOVQ", at(p.weights, stepWords*registerBytes), p.allWeights.scalar())
	return p
}

// lacking chooses the words that have a weight and none of bits.
func lacking(words []vector, bits, weights vector) (choice register) {
	low, high := newVector(), newVector()
	elementwise("VCMTST", "D2", bits, words[0], low)
	elementwise("VCMTST", "D2", bits, words[1], high)
	elementwise("VUZP1", "S4", high, low, low)
	andNot.emit(low, weights, low)
	emit("VADDV", low.as("S4"), fmt.Sprintf("V%d", int(low)))
	return compute("FMOVS", low.scalar())
}

// pack stores the chosen words at toWords, followed by arbitrary ones, and moves it past the
// former. It does the same for their owners, if there are any.
func (p packer) pack(choice register, words []vector, toWords register, owners []vector, toOwners register) {
	scope(func() {
		row, count := compute("AND", 1<<countShift-1, choice), compute("LSR", countShift, choice)
		emit("ADD", p.shuffles, row)
		shuffle := load(row, len(words)+len(owners))
		send := func(from, packed []vector, to register, size int) {
			for _, v := range packed {
				emit("VTBL", v, list(from...), v)
			}
			store(packed, to)
			emit("ADD", count.times(size), to)
		}
		send(words, shuffle[:len(words)], toWords, 8)
		if owners != nil {
			send(owners, shuffle[len(words):], toOwners, 4)
		}
	})
}

// copyLacking copies to dst those of the left words at src that have none of bits,
// each after change. It moves dst past them, and uses up src and left.
func (p packer) copyLacking(dst, src, left register, bits vector, change func(words vector)) {
	step := func(weights vector) {
		words := loadNext(src, 2)
		choice := lacking(words, bits, weights)
		change(words[0])
		change(words[1])
		p.pack(choice, words, dst, nil, 0)
	}
	last := newLabel("last")
	emit("SUBS", stepWords, left)
	emit("BLE", last)
	countDown("words", left, stepWords, func() { step(p.allWeights) })

	// The last step has up to four words, and left is four less than that.
	last.here()
	weights := newVector()
	emit("ADD", left.times(registerBytes), p.weights, left)
	emit("FMOVQ", at(left, stepWords*registerBytes), weights.scalar())
	step(weights)
}

// wordsBetween returns how many words lie from start up to end.
func wordsBetween(start, end register) register {
	n := compute("SUB", start, end)
	emit("LSR", 3, n)
	return n
}

func filter() {
	dst, bits := base("dst"), broadcast(number("bits"))
	newPacker().copyLacking(dst, base("src"), length("src"), bits, func(vector) {})
	emit("MOVD", wordsBetween(base("dst"), dst), argument("kept"))
}

func extend() {
	p, start, dst, src := newPacker(), base("dst"), base("dst"), base("src")
	dstEnd, srcEnds, move, squares := base("dstEnds"), base("srcEnds"), base("moves"), number("squares")
	tag, tagStep := broadcast(number("tag")), broadcast(number("tagStep"))
	lists := length("dstEnds")
	each := compute("UDIV", lists, length("moves"))
	countDown("list", lists, 1, func() {
		countDown("move", copyOf(each), 1, func() {
			bounds, square := compute("MOVHU.P", at(move, 2)), compute("MOVHU.P", at(move, 2))
			queen, added := newVector(), newVector()
			emit("ADD", square.times(8), squares, square)
			emit("VLD1R", at(square, 0), "["+queen.as("D2")+"]")
			emit("VORR", tag, queen, added)

			emit("ADD", bounds.times(4), srcEnds, bounds)
			from, left := compute("MOVWU", at(bounds, 0)), compute("MOVWU", at(bounds, 4))
			emit("SUB", from, left)
			emit("ADD", from.times(8), src, from)
			p.copyLacking(dst, from, left, queen, func(words vector) { emit("VORR", added, words, words) })
		})
		emit("MOVW.P", wordsBetween(start, dst), at(dstEnd, 4))
		elementwise("VADD", "D2", tagStep, tag, tag)
	})
	emit("MOVD", wordsBetween(start, dst), argument("made"))
}

func split() {
	p, words, owners, left, bit := newPacker(), base("words"), base("owners"), length("words"), number("bit")
	frontWords, frontOwners := copyOf(words), copyOf(owners)
	spareWords, spareOwners := base("spareWords"), base("spareOwners")
	bits, all := broadcast(bit), copyOf(weight(0)+weight(1)+weight(2)+weight(3))
	singles, done := newLabel("singles"), newLabel("done")

	steps := compute("LSR", log2(stepWords), left)
	emit("CBZ", steps, singles)
	countDown("words", steps, 1, func() {
		w, o := loadNext(words, 2), loadNext(owners, 1)
		without := lacking(w, bits, p.allWeights)
		p.pack(without, w, spareWords, o, spareOwners)
		p.pack(compute("SUB", without, all), w, frontWords, o, frontOwners)
	})

	// A whole step would overwrite the words that follow ours.
	singles.here()
	emit("AND", stepWords-1, left)
	emit("CBZ", left, done)
	countDown("word", left, 1, func() {
		word, owner := compute("MOVD.P", at(words, 8)), compute("MOVWU.P", at(owners, 4))
		emit("TST", bit, word)
		send := func(condition string, toWords, toOwners register) {
			emit("MOVD", word, at(toWords, 0))
			emit("MOVW", owner, at(toOwners, 0))
			count := compute("CSET", condition)
			emit("ADD", count.times(8), toWords)
			emit("ADD", count.times(4), toOwners)
		}
		send("NE", frontWords, frontOwners)
		send("EQ", spareWords, spareOwners)
	})
	done.here()
	emit("MOVD", wordsBetween(base("words"), frontWords), argument("with"))
}
