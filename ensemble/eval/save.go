package eval

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/triplescore/triplescore/ensemble/extract"
	"github.com/triplescore/triplescore/ensemble/stack"
	"github.com/triplescore/triplescore/features"
	"github.com/triplescore/triplescore/internal/store"
)

// save writes the validation as tables for other tools.
func (v *Validation) save(dir string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	for name, write := range map[string]func(io.Writer){
		"folds.tsv": v.writeFolds, "features.tsv": v.writeFeatures, "predictions.tsv": v.writePredictions,
	} {
		path := filepath.Join(dir, name)
		if err := store.CheckOutput(path, v.Workspace.Data.Paths()); err != nil {
			return err
		}
		// The writer keeps its first error, and WriteFile reports it.
		if err := store.WriteFile(path, func(w io.Writer) error { write(w); return nil }); err != nil {
			return err
		}
	}
	return nil
}

// asText keeps a spreadsheet from taking a name for a formula.
func asText(name string) string {
	if strings.IndexAny(name, "=+-@") == 0 {
		return "'" + name
	}
	return name
}

// saved returns the numbers of the groups that the tables have: a relation's scores if the
// ensemble learns from them, and else its votes.
func (v *Validation) saved() (numbers []int) {
	for i, g := range v.Groups {
		if g.Scores != nil || !slices.Contains(v.Judged, g.Relation) {
			numbers = append(numbers, i)
		}
	}
	return numbers
}

func judgments(g *extract.Group) []stack.Judgment { return slices.Concat(g.Scores, g.Votes) }

func label(g *extract.Group, j stack.Judgment) string {
	return fmt.Sprintf("%s\t%s\t%s\t%g", asText(g.Relation), asText(g.Subject), asText(g.Values[j.Place].Name), j.Number)
}

func (v *Validation) writeFolds(w io.Writer) {
	fmt.Fprintln(w, "relation\tsubject\trepeat\tfold")
	for number, r := range v.repeats {
		for i, g := range v.Groups {
			if g.Votes != nil { // each judged subject has one such group
				fmt.Fprintf(w, "%s\t%s\t%d\t%d\n", asText(g.Relation), asText(g.Subject), number, r.assigned[i])
			}
		}
	}
}

func (v *Validation) writeFeatures(w io.Writer) {
	var shown []int
	fmt.Fprint(w, "relation\tsubject\tvalue\ttruth")
	for place, c := range v.Fitter.Schema.Columns {
		if c.Flags&features.Private == 0 {
			shown = append(shown, place)
			fmt.Fprint(w, "\t", c.Name)
		}
	}
	for _, i := range v.saved() {
		for _, j := range judgments(v.Groups[i]) {
			fmt.Fprint(w, "\n", label(v.Groups[i], j))
			for _, place := range shown {
				fmt.Fprintf(w, "\t%.6g", v.Groups[i].Rows[j.Place][place])
			}
		}
	}
	fmt.Fprintln(w)
}

func (v *Validation) writePredictions(w io.Writer) {
	fmt.Fprintln(w, "relation\tsubject\tvalue\ttruth\trepeat\tfold\tscorer\traw\tscore")
	for number, r := range v.repeats {
		for _, d := range v.Plan.Scorers {
			for _, i := range v.saved() {
				if r.estimates[d.Name][i] == nil {
					continue
				}
				judged := judgments(v.Groups[i])
				for k, p := range v.predict(r, v.defaultSystem(d.Name), i) {
					fmt.Fprintf(w, "%s\t%d\t%d\t%s\t%.4f\t%d\n", label(v.Groups[i], judged[k]), number, r.assigned[i], d.Name, p.Raw, p.Score)
				}
			}
		}
	}
}
