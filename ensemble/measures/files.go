package measures

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/internal/group"
)

// A File is the rows of a file of judgments or of a run, which are all of one relation.
type File struct {
	Path, Relation string
	Rows           []data.Row
}

// HasVotes tells a file of votes from one of scores by its name, such as genre.votes.csv.
func (f File) HasVotes() bool {
	return slices.Contains(strings.Split(filepath.Base(f.Path), ".")[1:], "votes")
}

// NeedsScores refuses a file of votes.
func (f File) NeedsScores() error {
	return data.Position{File: f.Path}.Errorf("ACC, ASD and TAU need scores from 0 to 7, and these are votes; evaluate gives PAIRS and TOP for those")
}

// ReadFiles reads judgments and then runs, and tells skipped of each table's header. A first row whose names
// are in another of the files is no header.
func ReadFiles(truth, runs []string, skipped func(*data.Table)) (files []File, err error) {
	paths, judged := slices.Concat(truth, runs), len(truth)
	tables := make([]*data.Table, len(paths))
	for i, path := range paths {
		kind := data.Scored
		if i < judged && (File{Path: path}).HasVotes() {
			kind = data.Votes
		}
		if tables[i], err = data.ReadTable(path, kind); err != nil {
			return nil, err
		}
	}
	for i, table := range tables {
		if err := table.SkipHeader(data.Known{Relation: data.RelationOf(paths[i]), Tables: tables}); err != nil {
			return nil, err
		}
		skipped(table)
		files = append(files, File{paths[i], data.RelationOf(paths[i]), table.Rows})
	}
	return files, nil
}

// AsTruth drops repeated judgments, and gives each subject one spelling.
func AsTruth(files []File) (err error) {
	for i, f := range files {
		if len(f.Rows) == 0 {
			return data.Position{File: f.Path}.Errorf("the file has no judgments")
		}
		if files[i].Rows, err = data.Distinct(f.Rows, data.Triple.Fold); err != nil {
			return err
		}
		spellings, values := map[string]string{}, map[string]int{}
		for j, row := range files[i].Rows {
			key := data.Fold(row.Subject)
			if values[key]++; values[key] == 1 {
				spellings[key] = row.Subject
			} else if values[key] > data.MaxValuesPerSubject {
				return row.TooManyValues()
			}
			files[i].Rows[j].Subject = spellings[key]
		}
	}
	return nil
}

// Evaluate gives the Cup's measures of the files of one run.
func Evaluate(truth, run []File, delta int) (subjects []Subject, err error) {
	for i, t := range truth {
		if t.HasVotes() {
			return nil, t.NeedsScores()
		}
		rows, name := runFor(truth, i, run)
		matched, err := match(t.Rows, rows, name)
		if err != nil {
			return nil, err
		}
		scores := make([]int, len(matched))
		for k, row := range matched {
			scores[k] = row.Score
		}
		subjects = append(subjects, BySubject(t.Rows, scores, delta)...)
	}
	return subjects, nil
}

// EvaluateOrder gives PAIRS and TOP of the files of one run, by its unrounded scores if it has them.
// Beside votes, the other values that the run has for a subject count 0.
func EvaluateOrder(truth, run []File) (subjects []Order, err error) {
	for i, t := range truth {
		rows, name := runFor(truth, i, run)
		if t.HasVotes() {
			t.Rows = withUnvoted(t.Rows, rows)
		}
		matched, err := match(t.Rows, rows, name)
		if err != nil {
			return nil, err
		}
		for _, numbers := range group.Numbers(t.Rows, subjectOf) {
			var judged, said []float64
			for _, n := range numbers {
				judged, said = append(judged, float64(t.Rows[n].Score)+t.Rows[n].Votes), append(said, matched[n].Raw)
			}
			subjects = append(subjects, MeasureOrder(judged, said))
		}
	}
	return subjects, nil
}

func withUnvoted(votes, run []data.Row) []data.Row {
	spellings, taken := map[string]string{}, map[data.Triple]bool{}
	for _, row := range votes {
		spellings[looseKey(row.Triple).Subject], taken[looseKey(row.Triple)] = row.Subject, true
	}
	votes = slices.Clip(votes)
	for _, row := range run {
		if key := looseKey(row.Triple); spellings[key.Subject] != "" && !taken[key] {
			taken[key], votes = true, append(votes, data.Row{Position: row.Position, Triple: data.Triple{Subject: spellings[key.Subject], Value: row.Value}})
		}
	}
	return votes
}

// runFor returns the rows of the run's files that go with one file of the truth: those of its own
// relation or, if there are none, them all.
func runFor(truth []File, i int, run []File) (rows []data.Row, name string) {
	candidates := slices.DeleteFunc(slices.Clone(run), func(f File) bool { return f.Relation != truth[i].Relation })
	if len(candidates) != 1 && len(run) == len(truth) {
		candidates = run[i : i+1]
	} else if len(candidates) == 0 {
		candidates = run
	}
	var paths []string
	for _, f := range candidates {
		rows, paths = append(rows, f.Rows...), append(paths, f.Path)
	}
	return rows, strings.Join(paths, ", ")
}

// A Run is the files of one system.
type Run struct {
	Name  string
	Files []File
}

// Runs sorts files into systems. Against one relation each file is a system. Against several, the
// files whose paths differ only in the relation are one: a/profession.test and a/nationality.test.
func Runs(files []File, relations int) (runs []Run) {
	for _, f := range files {
		name := f.Path
		if at := strings.LastIndex(name, filepath.Base(name)); relations > 1 {
			name = name[:at] + "*" + name[at+len(f.Relation):]
		}
		i := slices.IndexFunc(runs, func(r Run) bool { return r.Name == name })
		if i < 0 {
			i, runs = len(runs), append(runs, Run{Name: name})
		}
		runs[i].Files = append(runs[i].Files, f)
	}
	return runs
}
