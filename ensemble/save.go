package ensemble

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/triplescore/triplescore/features"
	"github.com/triplescore/triplescore/internal/store"
)

// save writes the validation as tables for other tools.
func (v *validation) save(dir string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	for name, write := range map[string]func(io.Writer){
		"folds.tsv": v.writeFolds, "features.tsv": v.writeFeatures, "predictions.tsv": v.writePredictions,
	} {
		path := filepath.Join(dir, name)
		if err := store.CheckOutput(path, v.Data.Paths()); err != nil {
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

func (g *group) label(q question) string {
	return fmt.Sprintf("%s\t%s\t%s\t%d", asText(g.relation), asText(g.subject), asText(g.values[q.place].Name), q.truth)
}

func (v *validation) writeFolds(w io.Writer) {
	fmt.Fprintln(w, "relation\tsubject\trepeat\tfold")
	for number, r := range v.repeats {
		for i, g := range v.groups {
			if startsSubject(v.groups, i) {
				fmt.Fprintf(w, "%s\t%s\t%d\t%d\n", asText(g.relation), asText(g.subject), number, r.assigned[i])
			}
		}
	}
}

func (v *validation) writeFeatures(w io.Writer) {
	var shown []int
	fmt.Fprint(w, "relation\tsubject\tvalue\ttruth")
	for j, c := range v.fitter.columns {
		if c.Flags&features.Private == 0 {
			shown = append(shown, j)
			fmt.Fprint(w, "\t", c.Name)
		}
	}
	for _, g := range v.groups {
		for _, q := range g.asked {
			fmt.Fprint(w, "\n", g.label(q))
			for _, j := range shown {
				fmt.Fprintf(w, "\t%.6g", g.rows[q.place][j])
			}
		}
	}
	fmt.Fprintln(w)
}

func (v *validation) writePredictions(w io.Writer) {
	fmt.Fprintln(w, "relation\tsubject\tvalue\ttruth\trepeat\tfold\tscorer\traw\tscore")
	for number, r := range v.repeats {
		for _, s := range v.fitter.scorers {
			scores := v.scores(r, v.defaultSystem(s.name))
			for i, g := range v.groups {
				for k, q := range g.asked {
					fmt.Fprintf(w, "%s\t%d\t%d\t%s\t%.4f\t%d\n", g.label(q), number, r.assigned[i], s.name, r.estimates[s.name][i][q.place].Score, scores[i][k])
				}
			}
		}
	}
}
