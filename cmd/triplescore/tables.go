package main

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/triplescore/triplescore/ensemble"
	"github.com/triplescore/triplescore/ensemble/catalog"
	"github.com/triplescore/triplescore/ensemble/eval"
	"github.com/triplescore/triplescore/ensemble/measures"
	"github.com/triplescore/triplescore/ensemble/papers/reproduce"
)

const measuresHeader = "ACC↑  ASD↓  TAU↓"

func threeFigures(acc, asd, tau float64) string { return fmt.Sprintf("%.3f %.3f %.3f", acc, asd, tau) }

func figures(f measures.Figures) string { return threeFigures(f.ACC, f.ASD, f.TAU) }

// printTable aligns rows of cells.
func printTable(w io.Writer, rows [][]string) {
	var aligned strings.Builder
	table := tabwriter.NewWriter(&aligned, 0, 0, 3, ' ', 0)
	for _, row := range rows {
		fmt.Fprintln(table, strings.Join(row, "\t"))
	}
	table.Flush()
	for line := range strings.Lines(aligned.String()) {
		fmt.Fprintln(w, strings.TrimRight(line, " \n"))
	}
}

func printReport(w io.Writer, r *ensemble.Report) {
	if len(r.Results)+len(r.Order) > 0 {
		fmt.Fprintf(w, "Nested cross-validation by subject: %d folds, %d×, seed %d\n\n", r.Folds, r.Repeats, r.Seed)
	}
	if len(r.Results) > 0 {
		printResults(w, r)
		fmt.Fprintln(w)
	}
	if len(r.Order) > 0 {
		printOrder(w, r.Order)
		fmt.Fprintln(w)
	}
	if len(r.Evidence) > 0 {
		rows := [][]string{{"", "", "ensemble", "constant"}, {"subjects with", "triples", measuresHeader, measuresHeader}}
		for _, e := range r.Evidence {
			rows = append(rows, []string{e.Evidence, fmt.Sprint(e.Ensemble.Triples), figures(e.Ensemble), figures(e.Constant)})
		}
		printTable(w, rows)
		fmt.Fprintln(w)
	}
	for _, s := range r.Relations {
		fmt.Fprintf(w, "%s: %s of %s, of which %d have an article, %d sentences and %d facts.\n",
			s.Name, counted(s.Triples, "triple"), counted(s.Subjects, "subject"), s.WithArticle, s.WithSentences, s.WithFacts)
	}
	for _, note := range r.Notes {
		fmt.Fprintln(w, note)
	}
}

func printResults(w io.Writer, r *ensemble.Report) {
	var relations []string
	above, header := []string{"", ""}, []string{"scorer", "mapping", measuresHeader}
	for _, relation := range r.Relations {
		if relation.Validated {
			relations = append(relations, relation.Name)
			above, header = append(above, relation.Name), append(header, measuresHeader)
		}
	}
	rows := [][]string{append(above, "pooled"), header}
	for i, result := range r.Results {
		if i > 0 && result.Kind != r.Results[i-1].Kind {
			rows = append(rows, make([]string, len(header)))
		}
		row := []string{result.Scorer, result.Mapping}
		if result.Scorer == catalog.Ensemble && result.Default {
			row[1] += " (default)"
		}
		for _, name := range relations {
			row = append(row, figures(result.Relations[name]))
		}
		rows = append(rows, append(row, figures(result.Pooled)))
	}
	printTable(w, rows)
}

func within(x float64, i measures.Interval) string {
	return fmt.Sprintf("%.3f [%.3f, %.3f]", x, i.Low, i.High)
}

func printOrder(w io.Writer, results []eval.OrderResult) {
	rows := [][]string{{"relation", "scorer", "subjects", "PAIRS↑", "TOP↑"}}
	for _, r := range results {
		if r.Default {
			r.Scorer += " (default)"
		}
		if r.ModelLabelled {
			r.Relation += ", model-labelled"
		}
		rows = append(rows, []string{r.Relation, r.Scorer, fmt.Sprint(r.Subjects), within(r.Pairs, r.Intervals.Pairs), within(r.Top, r.Intervals.Top)})
	}
	printTable(w, rows)
}

func printComparison(w io.Writer, c *eval.Comparison) {
	fmt.Fprintf(w, "%d triples of %d subjects, with 95%% bootstrap intervals\n\n", c.Systems[0].Triples, c.Systems[0].Subjects)
	rows := [][]string{{"system", "ACC↑", "ASD↓", "TAU↓"}}
	for _, s := range c.Systems {
		rows = append(rows, []string{s.Name, within(s.ACC, s.Intervals.ACC), within(s.ASD, s.Intervals.ASD), within(s.TAU, s.Intervals.TAU)})
	}
	printTable(w, rows)
	fmt.Fprint(w, "\nDifferences, with two-sided p-values from a paired randomisation test\n\n")
	tested := func(difference, p float64) string { return fmt.Sprintf("%+.3f p=%.4f", difference, p) }
	rows = [][]string{{"system", "against", "ACC↑", "ASD↓", "TAU↓"}}
	for _, t := range c.Tests {
		rows = append(rows, []string{t.System, t.Against, tested(t.Difference.ACC, t.P.ACC), tested(t.Difference.ASD, t.P.ASD), tested(t.Difference.TAU, t.P.TAU)})
	}
	printTable(w, rows)
	for _, note := range c.Notes {
		fmt.Fprintf(w, "\n%s\n", note)
	}
}

func printPaperTables(w io.Writer, tables []reproduce.Table) {
	for i, t := range tables {
		fmt.Fprintf(w, "%s%s\nOurs: %s\n\n", strings.Repeat("\n", min(i, 1)), t.Title, t.Basis)
		rows := [][]string{{"", "theirs", "ours", ""}, {"method", measuresHeader, measuresHeader, ""}}
		for _, row := range t.Rows {
			ours := "-"
			if row.Ours != nil {
				ours = figures(*row.Ours)
			}
			rows = append(rows, []string{row.Method, threeFigures(row.Theirs.ACC, row.Theirs.ASD, row.Theirs.TAU), ours, row.Note})
		}
		printTable(w, rows)
	}
}
