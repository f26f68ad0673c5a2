package main

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"time"
)

const unknown = "–"

// A table is printed in Markdown.
type table struct {
	header []string
	rows   [][]string
	notes  []string
}

func formatRow(cells []string) string {
	cells = slices.Clone(cells)
	for i, cell := range cells {
		if cell == "" {
			cells[i] = unknown
		}
	}
	return "| " + strings.Join(cells, " | ") + " |"
}

// add also shows the row at once, since the whole table takes many minutes.
func (t *table) add(cells ...string) {
	t.rows = append(t.rows, cells)
	fmt.Fprintln(os.Stderr, formatRow(cells))
}

func (t *table) note(format string, args ...any) {
	note := fmt.Sprintf(format, args...)
	t.notes = append(t.notes, note)
	fmt.Fprintln(os.Stderr, note)
}

func (t *table) print() {
	if len(t.rows) == 0 {
		return
	}
	fmt.Printf("\n%s\n|%s\n", formatRow(t.header), strings.Repeat("---|", len(t.header)))
	for _, row := range t.rows {
		fmt.Println(formatRow(row))
	}
	for _, note := range t.notes {
		fmt.Printf("\n%s\n", note)
	}
}

// A comparison is a row of the main table. A peerTime of 0 is unknown.
type comparison struct {
	work        string
	ours        measurement
	peer        string
	peerTime    time.Duration
	target, aim string
}

func (b *bench) report(c comparison) {
	var ratio string
	if c.peerTime > 0 && c.ours.took > 0 {
		ratio = fmt.Sprintf("%.1f×", c.peerTime.Seconds()/c.ours.took.Seconds())
	}
	b.comparisons.add(c.work, formatTime(c.ours.took), formatBytes(c.ours.peakBytes), c.peer, formatTime(c.peerTime), ratio, c.target, c.aim)
}

// reportBeside runs the peer for its time. Our time is reported even if the peer fails.
func (b *bench) reportBeside(peer func() (peerResult, error), c comparison) error {
	result, err := peer()
	c.peerTime = result.took()
	b.report(c)
	return err
}

func formatTime(d time.Duration) string {
	switch {
	case d == 0:
		return unknown
	case d < time.Second:
		return fmt.Sprintf("%.3f s", d.Seconds())
	case d < 10*time.Second:
		return fmt.Sprintf("%.2f s", d.Seconds())
	}
	return fmt.Sprintf("%.1f s", d.Seconds())
}

func formatBytes(n int64) string {
	if n == 0 {
		return unknown
	}
	return fmt.Sprintf("%.0f MB", float64(n)/1e6)
}

func formatScore(score *float64) string {
	if score == nil {
		return unknown
	}
	return fmt.Sprintf("%.3f", *score)
}
