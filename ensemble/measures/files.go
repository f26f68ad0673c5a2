package measures

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/triplescore/triplescore/data"
)

// A File is the rows of a file of judgments or of a run, which are all of one relation.
type File struct {
	Path, Relation string
	Rows           []data.Row
}

// ReadFiles reads scored triples, and tells skipped of each table's header. A first row whose names
// are in another of the files is no header.
func ReadFiles(paths []string, skipped func(*data.Table)) (files []File, err error) {
	tables := make([]*data.Table, len(paths))
	for i, path := range paths {
		if tables[i], err = data.ReadTable(path, data.Scored); err != nil {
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

// Evaluate measures the files of one run. A file of the truth is matched with the run's files of
// its own relation or, if there are none, with them all.
func Evaluate(truth, run []File, delta int) (subjects []Subject, err error) {
	for i, t := range truth {
		candidates := slices.DeleteFunc(slices.Clone(run), func(f File) bool { return f.Relation != t.Relation })
		if len(candidates) != 1 && len(run) == len(truth) {
			candidates = run[i : i+1]
		} else if len(candidates) == 0 {
			candidates = run
		}
		var rows []data.Row
		var paths []string
		for _, f := range candidates {
			rows, paths = append(rows, f.Rows...), append(paths, f.Path)
		}
		scores, err := match(t.Rows, rows, strings.Join(paths, ", "))
		if err != nil {
			return nil, err
		}
		subjects = append(subjects, BySubject(t.Rows, scores, delta)...)
	}
	return subjects, nil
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
