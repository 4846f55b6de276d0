package arm64

import "github.com/kishi/kishi/internal/tools/asmgen/neon"

// repeat runs body as many times as a register says, which is at least once.
func (r *routine) repeat(times *register, body func()) {
	r.Loop(func() {
		body()
		r.Emit("SUBS $1, R%v", times)
	})
}

// eachVector runs body with the first channel of each vector in a row.
func (r *routine) eachVector(width int, body func(channel *register)) {
	channels := r.Argument("channels")
	channel := r.Integer(0)
	r.Loop(func() {
		body(channel)
		r.Advance(channel, width*lanes)
		r.Emit("CMP R%v, R%v", channels, channel)
	})
}

// cursor is a place in a matrix, with the bytes from one row to the next.
type cursor struct{ at, stride *register }

// matrix returns the start of the matrix that two parameters give.
func (r *routine) matrix(name, stride string) cursor {
	return cursor{r.Argument(name), r.Argument(stride)}
}

// column is matrix for the top of one channel.
func (r *routine) column(name, stride string, channel *register) cursor {
	return cursor{r.from(name, channel), r.Argument(stride)}
}

func (r *routine) nextRow(c cursor) { r.Emit("ADD R%v, R%v", c.stride, c.at) }

// eachRow runs body as many times as the parameter rows says, and moves the cursors down.
func (r *routine) eachRow(cursors []cursor, body func()) {
	r.repeat(r.Argument("rows"), func() {
		body()
		for _, c := range cursors {
			r.nextRow(c)
		}
	})
}

// element returns the address of the number that is so many after base.
func (r *routine) element(base, index *register) *register {
	return r.Result(neon.General, "ADD R%v<<2, R%v, R%v", index, base)
}

// from returns the address of a channel in the first row of a parameter.
func (r *routine) from(name string, channel *register) *register {
	return r.element(r.Argument(name), channel)
}
