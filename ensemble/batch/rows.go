package batch

import (
	"encoding/binary"
	"slices"
	"strings"

	"github.com/triplescore/triplescore/data"
)

// A row's record is its line number and then its names, which are the same for a repeated row.
const lineBytes = 8

// separator is in no table, since it is not UTF-8.
const separator = "\xff"

func appendRow(record []byte, row data.Row) []byte {
	record = binary.LittleEndian.AppendUint64(record, uint64(row.Line))
	for _, name := range [...]string{row.Subject, row.Value, row.SubjectID, row.ValueID} {
		record = append(append(record, name...), separator...)
	}
	if row.Titled {
		record = append(record, 't')
	}
	return record
}

type distinctRows struct {
	file    string
	rows    []data.Row
	bytes   int
	numbers map[string]int
	values  data.ValueCounter
}

func newDistinctRows(file string) *distinctRows {
	return &distinctRows{file: file, numbers: map[string]int{}, values: data.ValueCounter{}}
}

func (d *distinctRows) number(record []byte) int { return d.numbers[string(record[lineBytes:])] }

func (d *distinctRows) add(record []byte) error {
	if _, met := d.numbers[string(record[lineBytes:])]; met {
		return nil
	}
	names := string(record[lineBytes:])
	d.numbers[names], d.bytes = len(d.rows), d.bytes+len(names)
	row := data.Row{Position: data.Position{File: d.file, Line: int(binary.LittleEndian.Uint64(record))}}
	for _, name := range [...]*string{&row.Subject, &row.Value, &row.SubjectID, &row.ValueID} {
		*name, names, _ = strings.Cut(names, separator)
	}
	row.Titled = names != ""
	d.rows = append(d.rows, row)
	return d.values.Add(row)
}

// answer returns the answer for each row's number.
func (d *distinctRows) answer(answer func([]data.Row) ([][]byte, error)) ([][]byte, error) {
	if len(d.rows) == 0 {
		return nil, nil
	}
	order := make([]int, len(d.rows))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return d.rows[a].Line - d.rows[b].Line })
	rows := make([]data.Row, len(order))
	for i, number := range order {
		rows[i] = d.rows[number]
	}
	d.rows, d.values = nil, nil
	sorted, err := answer(rows)
	answers := make([][]byte, len(order))
	for i := 0; i < len(order) && err == nil; i++ {
		answers[order[i]] = sorted[i]
	}
	return answers, err
}
