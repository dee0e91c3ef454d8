package main

import (
	"fmt"

	. "github.com/nqueens/nqueens/internal/count/cpu/kernel/_asm/layout"
)

func interleave() {
	dst, t := base("strip"), transposer{}
	headers := number("columns")
	var columns [Abreast]register
	for i := range columns {
		columns[i] = copyOf(at(headers, i*SliceBytes))
	}
	countDown("square", length("strip"), Abreast*Abreast, func() {
		var rows []vector
		for _, column := range columns {
			rows = append(rows, loadNext(column, 1)...)
		}
		t.transpose(rows, 8)
		for i, row := range rows {
			emit("FMOVQ", row.scalar(), at(dst, i*Abreast))
		}
		emit("ADD", Abreast*Abreast, dst)
	})
}

func dot() {
	strips, link := []register{base("a"), base("b")}, base("links")
	lowSums, highSums := everyByte(0), everyByte(0)
	countDown("link", length("links"), 1, func() {
		rows := newVectors(2)
		for i, strip := range strips {
			row := compute("MOVHU.P", at(link, 2))
			emit("ADD", row.times(Abreast), strip, row)
			emit("FMOVQ", at(row, 0), rows[i].scalar())
		}
		low, high := newVector(), newVector()
		lowProducts.emit(rows[0], rows[1], low)
		highProducts.emit(rows[0], rows[1], high)
		addPairs.emit(0, low, lowSums)
		addPairs.emit(0, high, highSums)
	})
	elementwise("VADD", "S4", highSums, lowSums, lowSums)
	emit("VUADDLV", lowSums.as("S4"), fmt.Sprintf("V%d", int(lowSums)))
	emit("FMOVD", lowSums.scalar(), argument("total"))
}
