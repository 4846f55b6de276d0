package vector

// Half is half of a row.
type Half = [Width / 2]float32

// Combine is a dense layer: it adds to a row the sum of scales[i]*rows[i]. There is at least one
// scale, and a row for each.
func Combine(to *Row, rows []Row, scales []float32) {
	rows = rows[:len(scales)]
	if hasAVX2 {
		combineAVX2(to, &rows[0], scales)
		return
	}
	for i, scale := range scales {
		AddScaled(to, &rows[i], scale)
	}
}

// CombinePositive is [Combine] for the output x of a ReLU. It takes time only for the positive numbers.
func CombinePositive(to *Row, rows []Row, x *Row) {
	rows = rows[:Width]
	if hasAVX2 {
		combinePositiveAVX2(to, &rows[0], x)
		return
	}
	for i, scale := range x {
		if scale > 0 {
			AddScaled(to, &rows[i], scale)
		}
	}
}

// AddOuterPositive adds x[i]*step to each row i for which x[i] is positive, which is the gradient of
// the rows of [CombinePositive].
func AddOuterPositive(rows []Row, x, step *Row) {
	rows = rows[:Width]
	if hasAVX2 {
		addOuterPositiveAVX2(&rows[0], x, step)
		return
	}
	for i, scale := range x {
		if scale > 0 {
			AddScaled(&rows[i], step, scale)
		}
	}
}

// MultiplyHalves clips the two halves of a row at a limit, and multiplies one by the other.
func MultiplyHalves(products *Half, x *Row, limit float32) {
	if hasAVX2 {
		multiplyHalvesAVX2(products, x, limit)
		return
	}
	for i := range products {
		products[i] = min(x[i], limit) * min(x[len(products)+i], limit)
	}
}

// MultiplyHalvesBackward is the backward pass of a ReLU followed by [MultiplyHalves]. Given the gradient
// of the products, it replaces the ReLU's output x by the gradient of the ReLU's input.
func MultiplyHalvesBackward(x *Row, gradient *Half, limit float32) {
	if hasAVX2 {
		multiplyHalvesBackwardAVX2(x, gradient, limit)
		return
	}
	slope := func(factor, otherFactor float32) float32 {
		if factor > 0 && factor < limit {
			return min(otherFactor, limit)
		}
		return 0
	}
	for i, g := range gradient {
		a, b := x[i], x[len(gradient)+i]
		x[i] = g * slope(a, b)
		x[len(gradient)+i] = g * slope(b, a)
	}
}
