package papers

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/kishi/kishi/internal/baduk/eye"
)

// This file is Lee's pipeline, step by step and in floating point as the paper has
// it. It shares no geometry with package eye, against which it is checked.

// matchTolerance is the paper's ε.
const matchTolerance = 0.001

// eyeStages has how many shapes are left at the paper's times t0 to t4.
type eyeStages [5]int

// eyeSample is one run of the pipeline for one size.
type eyeSample struct {
	Stages     eyeStages `json:"stages"`
	Prototypes []string  `json:"prototypes"`
	// Unmerged is t4 if each of a shape's eight images is matched on its own.
	Unmerged int `json:"unmerged"`
}

// pattern is a set of points in the plane.
type pattern [][2]float64

func sampleEyes(size int, random *rand.Rand) (sample eyeSample) {
	var prototypes, unmerged []pattern
	vertices := make([][2]int, size)
	sample.Stages[0] = int(math.Pow10(size))
	for range sample.Stages[0] {
		// Step 1. Draw points from a square grid, and drop the sets that repeat one.
		repeats := false
		for i := range vertices {
			cell := random.IntN(size * size)
			vertices[i] = [2]int{cell % size, cell / size}
			repeats = repeats || slices.Contains(vertices[:i], vertices[i])
		}
		if repeats {
			continue
		}
		sample.Stages[1]++

		// Step 2. Drop those with a point that has no edge, then the disconnected.
		if hasLonePoint(vertices) || countReachable(vertices, 0, make([]bool, size)) != size {
			continue
		}
		sample.Stages[2]++

		// Step 3. Move the centroid to the origin, and add seven images.
		images := centred(vertices).images()
		sample.Stages[3] += len(images)

		// Step 4. A shape is a new prototype if none of its images matches an old one.
		if !slices.ContainsFunc(images, func(p pattern) bool { return slices.ContainsFunc(prototypes, p.matches) }) {
			prototypes = append(prototypes, images[0])
			shape, _ := eye.NewShape(vertices) // step 2 has checked them
			sample.Prototypes = append(sample.Prototypes, shape.String())
		}
		for _, p := range images {
			if !slices.ContainsFunc(unmerged, p.matches) {
				unmerged = append(unmerged, p)
			}
		}
	}
	sample.Stages[4] = len(prototypes)
	sample.Unmerged = len(unmerged)
	return sample
}

func adjacent(a, b [2]int) bool { return (a[0]-b[0])*(a[0]-b[0])+(a[1]-b[1])*(a[1]-b[1]) == 1 }

func hasLonePoint(vertices [][2]int) bool {
	return slices.ContainsFunc(vertices, func(a [2]int) bool {
		return !slices.ContainsFunc(vertices, func(b [2]int) bool { return adjacent(a, b) })
	})
}

// countReachable is depth-first search. It returns how many vertices it reached.
func countReachable(vertices [][2]int, from int, visited []bool) (reached int) {
	visited[from] = true
	for i, v := range vertices {
		if !visited[i] && adjacent(vertices[from], v) {
			reached += countReachable(vertices, i, visited)
		}
	}
	return reached + 1
}

// centred is equations 3 and 4.
func centred(vertices [][2]int) (p pattern) {
	var x, y float64
	for _, v := range vertices {
		x += float64(v[0]) / float64(len(vertices))
		y += float64(v[1]) / float64(len(vertices))
	}
	for _, v := range vertices {
		p = append(p, [2]float64{float64(v[0]) - x, float64(v[1]) - y})
	}
	return p
}

// images returns the pattern with its rotations (equation 5) and reflections
// (equation 6), each sorted for matching.
func (p pattern) images() (images []pattern) {
	for quarter := range 4 {
		// A mirror at an angle has twice that angle in its matrix.
		sin, cos := math.Sincos(float64(quarter) * math.Pi / 2)
		images = append(images, p.times(cos, sin, -sin, cos), p.times(cos, sin, sin, -cos))
	}
	return images
}

func (p pattern) times(a, b, c, d float64) pattern {
	image := make(pattern, len(p))
	for i, v := range p {
		image[i] = [2]float64{v[0]*a + v[1]*c, v[0]*b + v[1]*d}
	}
	slices.SortFunc(image, func(v, w [2]float64) int {
		// Rounding errors must not decide the order of points in one column.
		if math.Abs(v[0]-w[0]) > matchTolerance {
			return cmp.Compare(v[0], w[0])
		}
		return cmp.Compare(v[1], w[1])
	})
	return image
}

// matches is equation 7.
func (p pattern) matches(other pattern) bool {
	distance := 0.0
	for i := 0; i < len(p) && distance <= matchTolerance; i++ {
		distance += math.Hypot(p[i][0]-other[i][0], p[i][1]-other[i][1])
	}
	return distance <= matchTolerance
}

// expectedStages returns the mean of each stage, and the mean number of shapes that
// a run misses, worked out from the exact list of shapes.
func expectedStages(size int) (stages [5]float64, missed float64) {
	draws := math.Pow10(size)
	points := float64(size * size)
	distinct, oneSet := 1.0, 1.0 // the chances of no repeat, and of some given set
	for i := range size {
		distinct *= (points - float64(i)) / points
		oneSet *= float64(i+1) / points
	}
	chances := map[eye.Space]float64{}
	connected := 0.0
	for _, s := range eye.Fixed(size) {
		chance := oneSet * float64((size-s.Width+1)*(size-s.Height+1))
		chances[eye.Space{Shape: s}.Canonical()] += chance
		connected += chance
	}
	for _, s := range eye.Spaces(size, eye.Centre) {
		missed += math.Pow(1-chances[s], draws)
	}
	prototypes := float64(len(chances)) - missed
	return [5]float64{draws, draws * distinct, draws * connected, 8 * draws * connected, prototypes}, missed
}
