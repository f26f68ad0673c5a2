// Package reproduce measures the tables of the two papers, and sets our figures beside theirs.
package reproduce

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/ensemble/catalog"
	"github.com/triplescore/triplescore/ensemble/eval"
	"github.com/triplescore/triplescore/ensemble/extract"
	"github.com/triplescore/triplescore/ensemble/mapping"
	"github.com/triplescore/triplescore/ensemble/measures"
	"github.com/triplescore/triplescore/ensemble/papers"
	"github.com/triplescore/triplescore/ensemble/pipeline"
	"github.com/triplescore/triplescore/ensemble/training"
	"github.com/triplescore/triplescore/features/knowledge"
	"github.com/triplescore/triplescore/features/semantic"
)

// A Table is a table of one of the two papers, with our figures beside theirs.
type Table struct {
	Title string `json:"title"`
	// Basis says what our figures were measured on.
	Basis string `json:"basis"`
	Rows  []Row  `json:"rows"`
}

// A Row has no figures of ours if its input is absent.
type Row struct {
	Method string                      `json:"method"`
	Theirs measures.ByMeasure[float64] `json:"theirs"`
	Ours   *measures.Figures           `json:"ours"`
	Note   string                      `json:"note,omitempty"`
}

// Tables measures Tables 2 and 3 of Chen et al. (2017), and Appendix B of Booth (2018). GloVe
// vectors of a size that neither the data folder nor vectorFiles has are trained on the corpus.
func Tables(ctx context.Context, settings training.Settings, observer pipeline.Observer, vectorFiles []string) (tables []Table, err error) {
	err = training.With(ctx, settings, observer, func(d *training.Data) error {
		if d.Judged == nil {
			return fmt.Errorf("there is nothing to measure: %s", strings.Join(d.Notes, " "))
		}
		spaces, notes, err := thesisSpaces(d, vectorFiles)
		if err != nil {
			return err
		}
		all, wanted := catalog.Current(), slices.Concat(chenScorers[:], []string{"constant", "witness", "witness-binary", "thesis-literal"})
		all.Private, all.Scorers = slices.Clip(all.Private), slices.Clip(all.Scorers)
		for _, dimension := range thesisDimensions {
			for variant, model := range thesisVariants {
				name := semanticName(variant, dimension)
				model.Space, model.SpaceName = spaces[dimension], fmt.Sprint(dimension)
				all.Private, all.Scorers = append(all.Private, model.Family(name)), append(all.Scorers, papers.Counting(name, name+".witnesses"))
				wanted = append(wanted, name)
			}
		}
		if err := d.Prepare(all, wanted, nil); err != nil {
			return err
		}
		v, err := eval.Validate(ctx, d)
		if err != nil {
			return err
		}
		appendix, err := appendixB(d, notes)
		tables = append(chenTables(v), appendix)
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

func thesisSpaces(d *training.Data, files []string) (spaces map[int]*knowledge.Space, notes map[int]string, err error) {
	spaces, notes = map[int]*knowledge.Space{}, map[int]string{}
	if d.Data.Vectors != "" {
		own, err := d.Import(knowledge.WordsStage, d.Data.Vectors)
		if err != nil {
			return nil, nil, err
		}
		spaces[own.Units.Cols] = own
	}
	for i, path := range files {
		space, err := d.Import(fmt.Sprint("vectors", i), path)
		if err != nil {
			return nil, nil, err
		} else if !slices.Contains(thesisDimensions, space.Units.Cols) {
			return nil, nil, data.Position{File: path}.Errorf("the vectors have %d dimensions; the thesis uses %v", space.Units.Cols, thesisDimensions)
		}
		spaces[space.Units.Cols], notes[space.Units.Cols] = space, ""
	}
	for _, dimension := range thesisDimensions {
		if spaces[dimension] == nil && err == nil {
			spaces[dimension], err = d.GloVe(dimension)
			notes[dimension] = trainedHere
		}
	}
	return spaces, notes, err
}

const trainedHere = "vectors trained here"

func chenTables(v *eval.Validation) (tables []Table) {
	for _, published := range chen {
		if !slices.Contains(v.Judged, published.relation) {
			continue
		}
		table := Table{Title: published.title, Basis: fmt.Sprintf("%d-fold cross-validation on %s.train", v.Settings.Folds, published.relation)}
		for i, name := range chenScorers {
			row := Row{Method: chenMethods[i], Theirs: published.figures[i].byMeasure(), Note: "needs facts"}
			if v.Plan.Dropped[name] == nil {
				figures := measures.Pool(v.Measure(eval.System{Scorer: name}, eval.In(published.relation)))
				row.Ours, row.Note = &figures, ""
			}
			table.Rows = append(table.Rows, row)
		}
		tables = append(tables, table)
	}
	return tables
}

// appendixB needs no folds: the thesis's models learn nothing from judgments.
func appendixB(d *training.Data, notes map[int]string) (Table, error) {
	table := Table{Title: "Booth (2018), Appendix B", Basis: "the .test files, pooled"}
	var groups []*extract.Group
	for i, r := range d.Relations {
		if r.Files.Test == "" {
			continue
		}
		rows, err := readTest(d, r.Files.Test, d.Extractors[i].Relation)
		if err != nil {
			return table, err
		}
		more, err := d.Extractors[i].Scored(rows)
		if err != nil {
			return table, err
		}
		groups = append(groups, more...)
	}
	if groups == nil {
		groups, table.Basis = d.Groups, "the .train files, pooled; theirs are on the official test files"
	}
	_, unfitted, err := d.Fitter.Fit(nil)
	if err != nil {
		return table, err
	}
	plain := extract.Plain(groups)
	run := unfitted.Run(plain...)
	for _, published := range booth() {
		figures := measures.Pool(eval.Measure(plain, func(group, place int) (int, bool) {
			return mapping.Mapping{Name: published.Mapping, Clip: published.Clip}.Apply(run.Estimates(published.Scorer)[group][place]), true
		}))
		table.Rows = append(table.Rows, Row{published.method, published.figures.byMeasure(), &figures, notes[published.dimension]})
	}
	return table, nil
}

func readTest(d *training.Data, path string, r *knowledge.Relation) ([]data.Row, error) {
	files, err := measures.ReadFiles([]string{path}, nil, d.LogSkipped)
	if err == nil {
		err = measures.AsTruth(files)
	}
	if err != nil {
		return nil, err
	}
	return pipeline.NewResolver(r, nil).Rows(files[0].Rows)
}
