package kernel

import "math"

// Tiling is as in internal/baduk/network/kernel, where a test holds the two to the same
// results. It interpolates at ±a, ±b and infinity, and with a side of four at 0 first.
type Tiling struct {
	Side int
	a, b float64
}

// Tilings are by their sides, from three.
var Tilings = []Tiling{
	{Side: 3, a: 0.4, b: 1.25},
	{Side: 4, a: 2. / 3, b: 1.5},
}

// Span returns the side of a tile with its border, which is the length of a transform's input.
func (t Tiling) Span() int { return t.Side + 2 }

// Arithmetic writes one processor's instructions for vectors of floats.
type Arithmetic[V any] interface {
	Constant(value float64) V
	Copy(x V) V
	Sum(x, y V) V
	Difference(x, y V) V
	Product(x, y V) V
	// AddProduct and SubtractProduct change sum in place.
	AddProduct(sum, x, y V)
	SubtractProduct(sum, x, y V)
}

// MulAdd returns x + factor*y.
func MulAdd[V any](v Arithmetic[V], x, factor, y V) V {
	sum := v.Copy(x)
	v.AddProduct(sum, factor, y)
	return sum
}

// mulSub returns x - factor*y.
func mulSub[V any](v Arithmetic[V], x, factor, y V) V {
	sum := v.Copy(x)
	v.SubtractProduct(sum, factor, y)
	return sum
}

// Line writes the transform of a line of vectors, and gives the results to put in order.
type Line[V any] func(in []V, put func(i int, x V))

// InputLine loads the constants of B^T, and returns what multiplies by it. The rows
// of two opposite points share their even and odd parts.
func InputLine[V any](v Arithmetic[V], tile Tiling) Line[V] {
	a2, b2 := tile.a*tile.a, tile.b*tile.b
	points := [2]V{v.Constant(tile.a), v.Constant(tile.b)}
	squares := [2]V{v.Constant(a2), v.Constant(b2)}
	sum, product := v.Constant(a2+b2), v.Constant(a2*b2)
	// end is the row of 0, or of infinity.
	end := func(d []V) V {
		return MulAdd(v, mulSub(v, d[4], sum, d[2]), product, d[0])
	}
	return func(d []V, put func(int, V)) {
		first := tile.Side - 3 // 1 if the point 0 comes first
		if first > 0 {
			put(0, end(d))
		}
		d = d[first:]
		for i, point := range points {
			even, odd := mulSub(v, d[3], squares[1-i], d[1]), mulSub(v, d[2], squares[1-i], d[0])
			put(first+2*i, MulAdd(v, even, point, odd))
			put(first+2*i+1, mulSub(v, even, point, odd))
		}
		put(first+4, end(d))
	}
}

// OutputLine is [InputLine] for A^T, whose rows are the powers of the points.
func OutputLine[V any](v Arithmetic[V], tile Tiling) Line[V] {
	powers := make([][2]V, tile.Side)
	for i := 1; i < tile.Side; i++ {
		powers[i] = [2]V{v.Constant(math.Pow(tile.a, float64(i))), v.Constant(math.Pow(tile.b, float64(i)))}
	}
	return func(all []V, put func(int, V)) {
		m := all[tile.Side-3:]
		var parts [2][2]V // the even and the odd, of each pair of points
		for i := range 2 {
			parts[0][i] = v.Sum(m[2*i], m[2*i+1])
			parts[1][i] = v.Difference(m[2*i], m[2*i+1])
		}
		y := v.Sum(parts[0][0], parts[0][1])
		if tile.Side > 3 {
			y = v.Sum(y, all[0])
		}
		put(0, y)
		for i := 1; i < tile.Side; i++ {
			if i == tile.Side-1 {
				y = MulAdd(v, m[4], powers[i][0], parts[i%2][0])
			} else {
				y = v.Product(powers[i][0], parts[i%2][0])
			}
			v.AddProduct(y, powers[i][1], parts[i%2][1])
			put(i, y)
		}
	}
}
