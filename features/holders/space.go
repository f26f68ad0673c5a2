package holders

import (
	"cmp"
	"math"
	"slices"

	"github.com/triplescore/triplescore/features"
	"github.com/triplescore/triplescore/features/knowledge"
	"github.com/triplescore/triplescore/internal/kernel"
	"github.com/triplescore/triplescore/internal/store"
	"github.com/triplescore/triplescore/models"
)

const (
	dimension = 96
	// The space has up to maxColumns terms, each of at least minSubjects of the spaceSubjects that it is fitted to.
	maxColumns, minSubjects, spaceSubjects = 8192, 3, 16000
)

// termsForHalf is how many known terms give a subject's vector half its length.
const termsForHalf = 4

// A space places subjects by their terms: latent semantic analysis (Deerwester et al., 1990).
type space struct {
	// columns has each term's column plus one, or 0.
	columns []uint16
	idf     []float32
	models.Projection
}

func fitSpace(r *knowledge.Relation, c *counter) *space {
	examples := knowledge.Leads(r, "terms", spaceSubjects, func(s *features.Subject, _ []uint32) (models.Sparse, bool) {
		bag := c.count(s)
		return bag, len(bag.Columns) > 0
	})
	subjects := make([]int32, termCount)
	var terms []uint64
	for _, e := range examples {
		for _, term := range e.Data.Columns {
			if subjects[term]++; subjects[term] == minSubjects {
				terms = append(terms, uint64(term))
			}
		}
	}
	slices.SortFunc(terms, func(a, b uint64) int { return cmp.Or(cmp.Compare(subjects[b], subjects[a]), cmp.Compare(a, b)) })
	terms = terms[:min(len(terms), maxColumns)]
	sp := &space{columns: make([]uint16, termCount)}
	for column, term := range terms {
		sp.columns[term], sp.idf = uint16(column+1), append(sp.idf, float32(knowledge.IDF(int(subjects[term]), len(examples))))
	}
	rows := make([]models.Sparse, len(examples))
	for i, e := range examples {
		rows[i] = sp.weigh(e.Data)
	}
	sp.Projection = models.Subspace(rows, terms, dimension)
	return sp
}

func (sp *space) put(w *store.Writer) {
	store.Put(w, "term.columns", sp.columns)
	store.Put(w, "idf", sp.idf)
	components := store.NewStream[packed[int8]](w, "components")
	for column := range sp.Components.Rows {
		components.Append(pack[int8](sp.Components.Row(column), math.MaxInt8))
	}
	store.Put(w, "offset", sp.Offset)
}

func openSpace(s *store.Stage) *space {
	stored := store.Get[packed[int8]](s, "components").All()
	components := kernel.NewMatrix(len(stored), dimension)
	for column := range stored {
		stored[column].unpack(components.Row(column))
	}
	return &space{
		store.Get[uint16](s, "term.columns").All(), store.Get[float32](s, "idf").All(),
		models.Projection{Components: components, Offset: store.Get[float32](s, "offset").All()},
	}
}

// weigh turns counts of terms, which it overwrites, into a TF-IDF row of unit length.
func (sp *space) weigh(bag models.Sparse) models.Sparse {
	row := models.Sparse{Columns: bag.Columns[:0], Values: bag.Values[:0]}
	for i, term := range bag.Columns {
		if column := uint32(sp.columns[term]); column > 0 {
			weight := float32(math.Sqrt(float64(bag.Values[i]))) * sp.idf[column-1]
			row.Columns, row.Values = append(row.Columns, column-1), append(row.Values, weight)
		}
	}
	kernel.Normalize(row.Values)
	return row
}

// place returns a subject's vector, of at most unit length, or nil if none of its terms is known.
func (sp *space) place(bag models.Sparse) []float32 {
	row := sp.weigh(bag)
	if len(row.Columns) == 0 {
		return nil
	}
	direction, vector, terms := make([]float32, dimension), make([]float32, dimension), float32(len(row.Columns))
	sp.Project(direction, row)
	kernel.Normalize(direction)
	kernel.Axpy(terms/(terms+termsForHalf), direction, vector)
	return vector
}
