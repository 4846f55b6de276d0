package network

import (
	"math"
	"math/cmplx"

	"gonum.org/v1/gonum/floats"

	"github.com/kishi/kishi/internal/baduk/network/model"
	"github.com/kishi/kishi/internal/baduk/network/position"
)

// reference runs a model by the definitions of its layers. A tensor has a row for each point.
type (
	reference struct{ width, height int }
	tensor    [][]float64
)

func (b reference) conv(x tensor, c model.Conv) (y tensor) {
	for at := range x {
		sums := make([]float64, c.Out)
		for i := range c.Size * c.Size {
			column, row := at%b.width+i%c.Size-c.Size/2, at/b.width+i/c.Size-c.Size/2
			for in := 0; in < c.In && column >= 0 && column < b.width && row >= 0 && row < b.height; in++ {
				for out := range sums {
					sums[out] += x[row*b.width+column][in] * float64(c.Weights[(i*c.In+in)*c.Out+out])
				}
			}
		}
		y = append(y, sums)
	}
	return y
}

func (x tensor) each(f func(at, c int, v float64) float64) (y tensor) {
	for at, row := range x {
		y = append(y, nil)
		for c, v := range row {
			y[at] = append(y[at], f(at, c, v))
		}
	}
	return y
}

func (x tensor) plus(other tensor) tensor {
	return x.each(func(at, c int, v float64) float64 { return v + other[at%len(other)][c] })
}

func (x tensor) norm(n model.Norm) tensor {
	return x.each(func(_, c int, v float64) float64 {
		v *= float64(n.Scale[c])
		if n.Bias != nil {
			v += float64(n.Bias[c])
		}
		return [...]float64{v, max(v, 0), v * math.Tanh(math.Log1p(math.Exp(v))), v / (1 + math.Exp(-v))}[n.Activation]
	})
}

func (x tensor) rms(r *model.RMS) tensor {
	if r == nil {
		return x
	}
	means := make([]float64, len(x))
	boardMean := 0.0
	for at, row := range x {
		for _, v := range row {
			means[at] += v * v / float64(len(row))
		}
		boardMean += means[at] / float64(len(x))
	}
	return x.each(func(at, _ int, v float64) float64 {
		if r.WholeBoard {
			return v / math.Sqrt(boardMean+float64(r.Epsilon))
		}
		return v / math.Sqrt(means[at]+float64(r.Epsilon))
	})
}

// rotated takes each pair of channels as a complex number. So many heads in a row share their frequencies.
func (b reference) rotated(x tensor, a *model.Attention, sharing int) tensor {
	if a.Frequencies == nil {
		return x
	}
	return x.each(func(at, c int, _ float64) float64 {
		even := c &^ 1
		frequency := a.Frequencies[c/a.KeyWidth/sharing*a.KeyWidth+even%a.KeyWidth:]
		angle := float64(at%b.width)*float64(frequency[0]) + float64(at/b.width)*float64(frequency[1])
		z := complex(x[at][even], x[at][even+1]) * cmplx.Rect(1, angle)
		return [...]float64{real(z), imag(z)}[c&1]
	})
}

func (b reference) attention(x, queries tensor, a *model.Attention) (y tensor) {
	sharing := a.Heads / a.KeyHeads
	keys := b.rotated(b.conv(x, a.Key), a, 1)
	values := b.conv(x, a.Value)
	for _, query := range b.rotated(queries, a, sharing) {
		var row []float64
		for head := range a.Heads {
			mixture := make([]float64, a.ValueWidth)
			total := 0.0
			for at, key := range keys {
				score := floats.Dot(query[head*a.KeyWidth:][:a.KeyWidth], key[head/sharing*a.KeyWidth:][:a.KeyWidth])
				weight := math.Exp(score / math.Sqrt(float64(a.KeyWidth)))
				floats.AddScaled(mixture, weight, values[at][head/sharing*a.ValueWidth:][:a.ValueWidth])
				total += weight
			}
			floats.Scale(1/total, mixture)
			row = append(row, mixture...)
		}
		y = append(y, row)
	}
	return y
}

func (x tensor) pool(forValue bool) tensor {
	n, size := len(x[0]), math.Sqrt(float64(len(x)))-14
	y := make([]float64, 3*n)
	for c := range n {
		y[2*n+c] = math.Inf(-1)
		for _, row := range x {
			y[c], y[2*n+c] = y[c]+row[c]/float64(len(x)), max(y[2*n+c], row[c])
		}
		y[n+c] = y[c] * size / 10
		if forValue {
			y[2*n+c] = y[c] * (size*size/100 - 0.1)
		}
	}
	return tensor{y}
}

func (b reference) branch(x tensor, k model.Block) (y, pooled tensor) {
	y = b.stack(b.conv(x, k.FirstConv), k.Inner)
	if k.GlobalPool != nil {
		pooled = b.conv(x, k.GlobalPool.Conv).norm(k.GlobalPool.Norm).pool(false)
		y = y.plus(b.conv(pooled, k.GlobalPool.ToBias))
	}
	if k.Attention != nil {
		return b.conv(b.attention(x, y, k.Attention), k.FinalConv), nil
	}
	y = y.norm(k.MidNorm)
	if k.Gate != nil {
		gate := b.conv(x, *k.Gate)
		y = y.each(func(at, c int, v float64) float64 { return v * gate[at][c] })
	}
	return b.conv(y, k.FinalConv), pooled
}

func (b reference) stack(x tensor, blocks []model.Block) tensor {
	for _, k := range blocks {
		y, _ := b.branch(x.rms(k.RMS).norm(k.PreNorm), k)
		x = x.plus(y)
	}
	return x
}

func (b reference) dense(x tensor, layers ...model.Dense) tensor {
	for _, d := range layers {
		x = b.conv(x, d.Conv).norm(d.Norm)
	}
	return x
}

func oneRow(values []float32) tensor {
	var row []float64
	for _, x := range values {
		row = append(row, float64(x))
	}
	return tensor{row}
}

func referenceOutput(m *model.Model, in *position.Input) (out Output) {
	b := reference{in.Width, in.Height}
	var planes tensor
	for _, bits := range in.Planes[:in.Width*in.Height] {
		row := make([]float64, model.Planes)
		for c := range row {
			row[c] = float64((bits | 1) >> c & 1)
		}
		planes = append(planes, row)
	}
	trunk := b.conv(planes, m.InitialConv).plus(b.conv(oneRow(in.Globals[:]), m.InitialMatMul))
	if m.MetadataEncoder != nil {
		var metadata [model.MetadataInputs]float32
		in.Metadata(&metadata)
		trunk = trunk.plus(b.dense(oneRow(metadata[:]), m.MetadataEncoder...))
	}
	trunk = b.stack(trunk, m.Blocks).rms(m.TipRMS).norm(m.TipNorm)
	logits, pooled := b.branch(trunk, m.PolicyHead)
	var sum float32
	for move, logit := range append(logits, b.dense(pooled, m.PassLayers...)...) {
		if in.Legal[move] {
			out.Policy[move] = float32(math.Exp(logit[0]))
			sum += out.Policy[move]
		}
	}
	for move := range out.Policy {
		out.Policy[move] /= sum
	}
	values := b.conv(trunk, m.ValueConv).norm(m.ValueNorm)
	for at, x := range b.conv(values, m.OwnershipConv) {
		out.Ownership[at] = float32(math.Tanh(x[0]))
	}
	outcome := b.dense(values.pool(true), m.ValueHidden, m.Outcome)[0]
	score := b.dense(values.pool(true), m.ValueHidden, m.Score)[0]
	win, loss := math.Exp(outcome[0]), math.Exp(outcome[1])
	noResult := math.Exp(outcome[2])
	out.Win, out.Loss = float32(win/(win+loss+noResult)), float32(loss/(win+loss+noResult))
	out.Score = float32(score[0]) * m.ScoreMeanScale * (out.Win + out.Loss)
	out.Lead = float32(score[2]) * m.LeadScale * (out.Win + out.Loss)
	return out
}
