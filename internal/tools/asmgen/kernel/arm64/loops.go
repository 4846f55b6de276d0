package arm64

// repeat runs body as many times as a register says, which is at least once.
func (r *routine) repeat(times *register, body func()) {
	r.loop(func() {
		body()
		r.emit("SUBS $1, R%v", times)
	})
}

// eachVector runs body with the first channel of each vector in a row.
func (r *routine) eachVector(width int, body func(channel *register)) {
	channels := r.argument("channels")
	channel := r.integer(0)
	r.loop(func() {
		body(channel)
		r.advance(channel, width*lanes)
		r.emit("CMP R%v, R%v", channels, channel)
	})
}

// cursor is a place in a matrix, with the bytes from one row to the next.
type cursor struct{ at, stride *register }

// matrix returns the start of the matrix that two parameters give.
func (r *routine) matrix(name, stride string) cursor {
	return cursor{r.argument(name), r.argument(stride)}
}

// column is matrix for the top of one channel.
func (r *routine) column(name, stride string, channel *register) cursor {
	return cursor{r.from(name, channel), r.argument(stride)}
}

func (r *routine) nextRow(c cursor) { r.emit("ADD R%v, R%v", c.stride, c.at) }

// eachRow runs body as many times as the parameter rows says, and moves the cursors down.
func (r *routine) eachRow(cursors []cursor, body func()) {
	r.repeat(r.argument("rows"), func() {
		body()
		for _, c := range cursors {
			r.nextRow(c)
		}
	})
}

func (r *routine) integer(n int) *register      { return r.result(general, "MOVD $%d, R%v", n) }
func (r *routine) copyOf(x *register) *register { return r.result(general, moveGeneral, x) }
func (r *routine) advance(x *register, n int)   { r.emit("ADD $%d, R%v", n, x) }

// element returns the address of the number that is so many after base.
func (r *routine) element(base, index *register) *register {
	return r.result(general, "ADD R%v<<2, R%v, R%v", index, base)
}

// from returns the address of a channel in the first row of a parameter.
func (r *routine) from(name string, channel *register) *register {
	return r.element(r.argument(name), channel)
}
