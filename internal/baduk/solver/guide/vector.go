package guide

import "golang.org/x/sys/cpu"

//go:generate go -C _asm run . -out ../vector_amd64.s -stubs ../vector_amd64.go -pkg guide

// Each routine here has a twin in assembly that rounds in the same order, so that a
// search visits the same nodes on every processor. The conversions to float32 keep the
// compiler from fusing operations.

const width = 64

type (
	row       = [width]float32
	embedding = [featureCount]row
)

var hasAVX2 = cpu.X86.HasAVX2

// activate sets out to start plus the picked rows, with nothing below zero. Here and
// in scatter there is at least one pick.
func activate(out, start *row, rows *embedding, picks []uint16) {
	if hasAVX2 {
		activateAVX2(out, start, &rows[0], picks)
		return
	}
	for i := 0; i < width; i += 8 {
		s := (*[8]float32)(start[i:])
		s0, s1, s2, s3, s4, s5, s6, s7 := s[0], s[1], s[2], s[3], s[4], s[5], s[6], s[7]
		for _, pick := range picks {
			w := (*[8]float32)(rows[pick][i:])
			s0, s1, s2, s3, s4, s5, s6, s7 = s0+w[0], s1+w[1], s2+w[2], s3+w[3], s4+w[4], s5+w[5], s6+w[6], s7+w[7]
		}
		*(*[8]float32)(out[i:]) = [8]float32{max(s0, 0), max(s1, 0), max(s2, 0), max(s3, 0), max(s4, 0), max(s5, 0), max(s6, 0), max(s7, 0)}
	}
}

// scatter adds a step to each picked row.
func scatter(rows *embedding, picks []uint16, step *row) {
	if hasAVX2 {
		scatterAVX2(&rows[0], picks, step)
		return
	}
	for _, pick := range picks {
		addScaled(&rows[pick], step, 1)
	}
}

func addScaled(to, from *row, scale float32) {
	if hasAVX2 {
		addScaledAVX2(to, from, scale)
		return
	}
	for i := range to {
		to[i] += float32(scale * from[i])
	}
}

func dot(x, y *row) float32 {
	if hasAVX2 {
		return dotAVX2(x, y)
	}
	at := func(i int) float32 { return float32(x[i] * y[i]) }
	lane := func(i int) float32 {
		return ((at(i) + at(i+32)) + (at(i+16) + at(i+48))) + ((at(i+8) + at(i+40)) + (at(i+24) + at(i+56)))
	}
	return ((lane(0) + lane(4)) + (lane(1) + lane(5))) + ((lane(2) + lane(6)) + (lane(3) + lane(7)))
}
