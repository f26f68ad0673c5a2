package ensemble

import (
	"fmt"
	"slices"
	"strings"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/ensemble/mapping"
	"github.com/triplescore/triplescore/ensemble/measures"
	"github.com/triplescore/triplescore/ensemble/pipeline"
	"github.com/triplescore/triplescore/features"
	"github.com/triplescore/triplescore/features/semantic"
)

// A PaperTable is a table of one of the two papers, with our figures beside theirs.
type PaperTable struct {
	Title string `json:"title"`
	// Basis says what our figures were measured on.
	Basis string     `json:"basis"`
	Rows  []PaperRow `json:"rows"`
}

// A PaperRow has no figures of ours if its input is absent.
type PaperRow struct {
	Method string                      `json:"method"`
	Theirs measures.ByMeasure[float64] `json:"theirs"`
	Ours   *measures.Figures           `json:"ours"`
	Note   string                      `json:"note,omitempty"`
}

// Reproduce measures Tables 2 and 3 of Chen et al. (2017), and Appendix B of Booth (2018). GloVe
// vectors of a size that neither the data folder nor vectorFiles has are trained on the corpus.
func Reproduce(settings Settings, observer pipeline.Observer, vectorFiles []string) (tables []PaperTable, err error) {
	err = withTrainer(settings, observer, func(t *trainer) error {
		spaces, notes, err := t.thesisSpaces(vectorFiles)
		if err != nil {
			return err
		}
		wanted := catalog(scorers).only(slices.Concat(chenScorers[:], []string{"constant", "witness", "witness-binary", "thesis-literal"}))
		var families []features.Family
		for _, dimension := range thesisDimensions {
			for variant, model := range thesisVariants {
				name := semanticName(variant, dimension)
				model.Space, model.SpaceName = spaces[dimension], fmt.Sprint(dimension)
				families, wanted = append(families, model.Family(name)), append(wanted, counting(name, name+".witnesses"))
			}
		}
		if err := t.prepare(wanted, families...); err != nil {
			return err
		} else if len(t.groups) == 0 {
			return fmt.Errorf("there is nothing to measure: %s", strings.Join(t.notes, " "))
		}
		v, err := t.validate()
		if err != nil {
			return err
		}
		appendix, err := t.appendixB(notes)
		tables = append(v.chenTables(), appendix)
		return err
	})
	return tables, err
}

var (
	thesisDimensions = []int{50, 100, 200, 300}
	thesisVariants   = []semantic.Model{withLDA: {}, withoutLDA: {Reduction: semantic.Raw}, vectorial: {Vectorial: true}}
)

const (
	withLDA = iota
	withoutLDA
	vectorial
)

func semanticName(variant, dimension int) string {
	return fmt.Sprintf("semantic-%d-%dd", variant, dimension)
}

func (t *trainer) thesisSpaces(files []string) (spaces map[int]*features.Space, notes map[int]string, err error) {
	spaces, notes = map[int]*features.Space{}, map[int]string{}
	own := t.relations[0].Words
	if spaces[own.Units.Cols] = own; t.Data.Vectors == "" {
		notes[own.Units.Cols] = trainedHere
	}
	for i, path := range files {
		space, err := t.Import(fmt.Sprint("vectors", i), path)
		if err != nil {
			return nil, nil, err
		} else if !slices.Contains(thesisDimensions, space.Units.Cols) {
			return nil, nil, data.Position{File: path}.Errorf("the vectors have %d dimensions; the thesis uses %v", space.Units.Cols, thesisDimensions)
		}
		spaces[space.Units.Cols], notes[space.Units.Cols] = space, ""
	}
	for _, dimension := range thesisDimensions {
		if spaces[dimension] == nil && err == nil {
			spaces[dimension], err = t.GloVe(dimension)
			notes[dimension] = trainedHere
		}
	}
	return spaces, notes, err
}

const trainedHere = "vectors trained here"

func (v *validation) chenTables() (tables []PaperTable) {
	for _, published := range chen {
		if !slices.Contains(v.fitter.relations, published.relation) {
			continue
		}
		table := PaperTable{Title: published.title, Basis: fmt.Sprintf("%d-fold cross-validation on %s.train", v.settings.Folds, published.relation)}
		for i, name := range chenScorers {
			row := PaperRow{Method: chenMethods[i], Theirs: published.figures[i].byMeasure(), Note: "needs facts"}
			if _, ok := v.fitter.scorers.find(name); ok {
				figures := measures.Pool(v.where(v.measure(system{scorer: name}), func(g *group) bool { return g.relation == published.relation }))
				row.Ours, row.Note = &figures, ""
			}
			table.Rows = append(table.Rows, row)
		}
		tables = append(tables, table)
	}
	return tables
}

// appendixB needs no folds: the thesis's models learn nothing from judgments.
func (t *trainer) appendixB(notes map[int]string) (PaperTable, error) {
	table := PaperTable{Title: "Booth (2018), Appendix B", Basis: "the .test files, pooled"}
	var groups []*group
	for i, r := range t.relations {
		if r.Files.Test == "" {
			continue
		}
		rows, err := t.readTest(r)
		if err != nil {
			return table, err
		}
		more, err := t.extractors[i].judgedGroups(rows)
		if err != nil {
			return table, err
		}
		groups = append(groups, more...)
	}
	if groups == nil {
		groups, table.Basis = t.groups, "the .train files, pooled; theirs are on the official test files"
	}
	r := t.fitter.unfitted().run(t.fitter.layout, groups)
	for _, published := range booth() {
		scores := r.estimates(published.scorer).mapped(groups, mapping.Mapping{Name: published.mapping, Clip: published.clip})
		figures := measures.Pool(measure(groups, scores))
		table.Rows = append(table.Rows, PaperRow{published.method, published.figures.byMeasure(), &figures, notes[published.dimension]})
	}
	return table, nil
}

func (t *trainer) readTest(r pipeline.Relation) ([]data.Row, error) {
	files, err := measures.ReadFiles([]string{r.Files.Test}, t.LogSkipped)
	if err == nil {
		err = measures.AsTruth(files)
	}
	if err != nil {
		return nil, err
	}
	return pipeline.NewResolver(r.Relation, nil).Rows(files[0].Rows)
}
